import type { Content, Resource, ToolResult } from './protocol';

/** A tool's result as text. Pictures, sound and other bytes are named, since a screen cannot show them. */
export function resultText({ content, structuredContent }: ToolResult): string {
  const parts = (content ?? []).map(contentText).filter(Boolean);
  // Servers are meant to repeat structured content as text, so it is shown only when it is all there is.
  return parts.length === 0 && structuredContent ? JSON.stringify(structuredContent) : parts.join('\n');
}

export function resourceText({ uri, mimeType, text, blob }: Resource): string {
  if (text !== undefined) return `${label('resource', uri)}\n${text}`;
  return label('resource', uri, mimeType, sizeOf(blob), 'not shown');
}

export function resourceLine({ uri, name, description }: Resource): string {
  return [uri, name, description].filter(Boolean).join(' | ');
}

function contentText(content: Content): string {
  switch (content.type) {
    case 'text':
      return content.text ?? '';
    case 'resource':
      return resourceText(content.resource ?? {});
    case 'resource_link':
      return label('link', resourceLine(content));
    default:
      return label(content.type, content.mimeType, sizeOf(content.data), 'not shown');
  }
}

function label(kind: string, ...facts: (string | undefined)[]): string {
  return `[${kind}: ${facts.filter(Boolean).join(', ')}]`;
}

function sizeOf(base64: string | undefined): string | undefined {
  if (base64 === undefined) return undefined;
  const bytes = Buffer.byteLength(base64, 'base64');
  return bytes < 1000 ? `${bytes} bytes` : `${Math.round(bytes / 1000)} KB`;
}
