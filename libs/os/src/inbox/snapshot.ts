import { decodeUnicode, shorten } from '@world/common';
import type { Bytes } from '@world/sdk';
import { createHash } from 'node:crypto';

const KEPT_BYTES = 200_000;
const LINE_CHARACTERS = 400;
/** Of what a line has in common with the one that it replaces, this much stands before the difference. */
const LEAD_CHARACTERS = 100;
const MOST_CHARACTERS = 3000;

/** What a watch keeps of a content: enough to notice any change, and to show one near its beginning. It is stored. */
export interface Snapshot {
  digest: string;
  size: number;
  /** Unset if it is binary. */
  start?: string;
}

export async function snapshotOf(bytes: Bytes): Promise<Snapshot> {
  const hash = createHash('sha256');
  const kept: Buffer[] = [];
  let size = 0;
  for await (const piece of bytes) {
    hash.update(piece);
    if (size < KEPT_BYTES) kept.push(Buffer.from(piece.subarray(0, KEPT_BYTES - size)));
    size += piece.length;
  }
  const start = decodeUnicode(Buffer.concat(kept));
  return { digest: hash.digest('hex'), size, start: start.includes('\0') ? undefined : start };
}

/** The lines that have gone, after `-`, and those that have come, after `+`. */
export function describeChange(before: Snapshot | undefined, after: Snapshot): string {
  const sizes = `It had ${before?.size ?? 0} bytes, and now has ${after.size}.`;
  if (after.start === undefined) return `Its binary content has changed. ${sizes}`;
  const [old, now] = [linesOf(before), linesOf(after)];
  const [gone, come] = [without(old, now), without(now, old)];
  const parts = [
    before ? [] : ['It has succeeded for the first time.'],
    excerpt('-', gone, come),
    excerpt('+', come, gone),
    Math.max(before?.size ?? 0, after.size) > KEPT_BYTES
      ? [`Only the first ${KEPT_BYTES} bytes can be shown. ${sizes}`]
      : [],
  ];
  return parts.flat().join('\n') || 'Only the order of its lines, or the space between them, has changed.';
}

function linesOf(snapshot: Snapshot | undefined): string[] {
  return (snapshot?.start ?? '').split(/\r?\n/).filter((line) => line.trim());
}

/** A line that stands twice in `lines` and once in `others` is left once. */
function without(lines: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}

function excerpt(sign: string, lines: readonly string[], counterparts: readonly string[]): string[] {
  const shown: string[] = [];
  for (
    let length = 0;
    shown.length < lines.length && length < MOST_CHARACTERS;
    length += shown.at(-1)!.length
  ) {
    shown.push(`${sign} ${fromDifference(lines[shown.length]!, counterparts[shown.length])}`);
  }
  return shown.length < lines.length
    ? [...shown, `${sign} (and ${lines.length - shown.length} more lines)`]
    : shown;
}

/** A whole page of JSON may be one line. */
function fromDifference(line: string, counterpart = ''): string {
  let same = 0;
  while (line.length > LINE_CHARACTERS && same < line.length && line[same] === counterpart[same]) same++;
  return shorten(same > LEAD_CHARACTERS ? `…${line.slice(same - LEAD_CHARACTERS)}` : line, LINE_CHARACTERS);
}
