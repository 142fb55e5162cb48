import type { Result } from '@world/sdk';
import { resultText, shown } from './content-text';
import type { Content, Resource, ToolResult } from './protocol';

/** For a pipe. One picture or other file arrives as its bytes. Among other parts, it is a line with a `data:` URL. */
export function wholeResult(server: string, { content, structuredContent }: ToolResult): Result {
  const parts = content ?? [];
  const only = parts.length === 1 ? base64Of(parts[0]!) : undefined;
  // Structured content that holds the same bytes only repeats them.
  if (only && JSON.stringify(structuredContent ?? only).includes(only)) {
    return { bytes: [Buffer.from(only, 'base64')] };
  }
  return shown(server, resultText({ content: parts.map(asText), structuredContent }));
}

export function wholeResources(server: string, resources: Resource[]): Result {
  return wholeResult(server, { content: resources.map((resource) => ({ type: 'resource', resource })) });
}

const base64Of = ({ data, resource }: Content) => data ?? resource?.blob;

function asText(part: Content): Content {
  const base64 = base64Of(part);
  const type = part.mimeType ?? part.resource?.mimeType ?? 'application/octet-stream';
  const text = part.resource?.text ?? (base64 && `data:${type};base64,${base64}`);
  return text === undefined ? part : { type: 'text', text };
}
