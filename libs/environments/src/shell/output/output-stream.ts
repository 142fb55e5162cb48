import { StringDecoder } from 'node:string_decoder';
import { PAGE_CHARACTERS } from '@world/sdk';
import { countLines, endOf, startOf } from './text';

/** More than a screen can show, even in the widest characters. */
const KEPT_BYTES = PAGE_CHARACTERS * 4;
const NOTHING = Buffer.alloc(0);

export interface Remainder {
  tail: string;
  /** What lies between the part that was taken and the tail. */
  skipped: { bytes: number; lines: number };
}

/** The text that stdout or stderr has printed and the agent has not yet seen. Only its end is kept; the rest is counted. */
export class OutputStream {
  private kept: Buffer = NOTHING;
  private bytes = 0;
  private lines = 0;

  get size(): number {
    return this.bytes;
  }

  /** Adds bytes, and gives up to `room` characters that can be shown at once. */
  add(chunk: Buffer, room: number): { text: string; isCut: boolean } {
    const waiting = chunk.length < KEPT_BYTES || room > 0 ? Buffer.concat([this.kept, chunk]) : chunk;
    this.bytes += chunk.length;
    this.lines += countLines(chunk);
    if (room <= 0) {
      this.kept = waiting.subarray(-KEPT_BYTES);
      return { text: '', isCut: false };
    }
    // The decoder holds back a character whose last bytes are still to come.
    const decoded = new StringDecoder().write(waiting.subarray(0, KEPT_BYTES));
    const text = startOf(decoded, room);
    const taken = waiting.subarray(0, sourceLength(waiting, text));
    const isCut = text.length < decoded.length;
    this.bytes -= taken.length;
    this.lines -= countLines(taken);
    this.kept = waiting.subarray(taken.length).subarray(-KEPT_BYTES);
    return { text, isCut };
  }

  /** The last `room` characters at most, once the stream has ended. */
  end(room: number): Remainder {
    const tail = endOf(this.kept.toString(), room);
    const before = this.kept.toString().slice(0, tail ? -tail.length : undefined);
    const shown = this.kept.subarray(sourceLength(this.kept, before));
    return {
      tail,
      skipped: { bytes: this.bytes - shown.length, lines: this.lines - countLines(shown) },
    };
  }
}

/** How many of these bytes decode to `text`, their start. A replacement character may stand for one to three. */
function sourceLength(bytes: Buffer, text: string): number {
  let length = 0;
  for (const [index, part] of text.split('\ufffd').entries()) {
    if (index > 0) length += [3, 2].find((size) => isOneReplacement(bytes, length, size)) ?? 1;
    length += Buffer.byteLength(part);
  }
  return length;
}

function isOneReplacement(bytes: Buffer, start: number, size: number): boolean {
  return start + size <= bytes.length && bytes.toString('utf8', start, start + size) === '\ufffd';
}
