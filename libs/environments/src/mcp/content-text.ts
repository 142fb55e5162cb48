import { isJson, isRecord } from '@world/common';
import { aside, outside, type Result } from '@world/sdk';
import { isDeepStrictEqual } from 'node:util';
import type { Content, Resource, ToolResult } from './protocol';

export function shown(server: string, text: string, failed = false): Result {
  const silence = failed ? 'It failed, and gave no reason.' : 'Done, with no output.';
  return { output: text ? outside(server, text) : failed ? silence : aside(silence), failed };
}

/** A tool's result as text. Pictures, sound and other bytes are named, since a screen cannot show them. */
export function resultText({ content, structuredContent: data }: ToolResult): string {
  const parts = (content ?? []).map(contentText).filter(Boolean);
  if (data === undefined || data === null || isRepeated(data, parts)) return parts.join('\n');
  const bytes = new Set((content ?? []).map((part) => part.data ?? part.resource?.blob).filter(Boolean));
  const json = JSON.stringify(data, (_key, value: string) => (bytes.has(value) ? '[not shown]' : value));
  return [...parts, json].join('\n');
}

/** Servers are meant to repeat structured content as text, but many give only a summary of it there. */
function isRepeated(data: unknown, parts: string[]): boolean {
  if (parts.length === 0) return false;
  const values = parts.map((part): unknown => (isJson(part) ? JSON.parse(part) : part));
  const forms = [...parts, parts.join('\n'), parts, ...values, values];
  // Where a result must be an object, SDKs wrap any other value in one, as in `{"result": 7}`.
  const members = isRecord(data) ? Object.values(data) : [];
  const meanings = members.length === 1 ? [data, members[0]] : [data];
  if (meanings.some((meaning) => forms.some((form) => isDeepStrictEqual(form, meaning)))) return true;
  const compact = (text: string) => text.replace(/\s+/g, '');
  return typeof data === 'object' && compact(parts.join('')).includes(compact(JSON.stringify(data)));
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
