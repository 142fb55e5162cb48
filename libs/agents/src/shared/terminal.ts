import { createInterface, type Interface } from 'node:readline';
import { styleText } from 'node:util';

/** What a shell expects after Ctrl-C. */
export const INTERRUPTED_EXIT_CODE = 130;

const INVISIBLE = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu;

/** Spells out control characters, with which a model or a page could redraw the terminal or disguise a command. */
export function printable(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(INVISIBLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Prints one speaker's words under a heading. */
export function printEntry(heading: string, text: string): void {
  const title = printable(heading);
  const hasColors = process.stdout.isTTY && process.stdout.hasColors();
  console.log(`${hasColors ? styleText(['bold', 'cyan'], title) : title}\n${printable(text).trimEnd()}\n`);
}

let input: { reader: Interface; lines: AsyncIterator<string> } | undefined;

/** Asks on stderr for a line of stdin. Gives nothing once stdin has ended, or when the signal aborts. */
export async function ask(question: string, signal?: AbortSignal): Promise<string | undefined> {
  if (signal?.aborted) return undefined;
  // One reader serves every question, because piped answers arrive together.
  const { reader, lines } = (input ??= openInput());
  const close = () => reader.close();
  signal?.addEventListener('abort', close);
  process.stderr.write(question);
  process.stdin.resume();
  const line = await lines.next();
  // A paused stdin does not keep the program alive.
  process.stdin.pause();
  signal?.removeEventListener('abort', close);
  if (line.done || !process.stdin.isTTY) process.stderr.write('\n');
  return line.done ? undefined : line.value.trim();
}

function openInput() {
  const reader = createInterface({ input: process.stdin, terminal: false, crlfDelay: Infinity });
  return { reader, lines: reader[Symbol.asyncIterator]() };
}
