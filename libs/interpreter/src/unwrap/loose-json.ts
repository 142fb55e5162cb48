import { endOfBrackets } from '../syntax/brackets';

const TO_MEND = /"(?:[^"\\]|\\.)*"?|'((?:[^'\\]|\\.)*)'?|,\s*(?=[}\]])|[\d.]{16,}/gs;

/** Parses JSON as models write it: with a trailing comma, raw line breaks, or Python's single quotes. */
export function parseJson(text: string): unknown {
  const json = text.replace(TO_MEND, mend);
  if (endOfBrackets(json, 0) === undefined) return undefined;
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function mend(match: string, singleQuoted?: string): string {
  if (singleQuoted !== undefined) {
    return JSON.stringify(singleQuoted.replaceAll("\\'", "'").replaceAll('\\n', '\n'));
  }
  if (match.startsWith('"')) return match.replaceAll('\n', '\\n');
  if (match.startsWith(',')) return '';
  // As a number, a post's id would lose its last digits.
  return /^\d+$/.test(match) ? `"${match}"` : match;
}
