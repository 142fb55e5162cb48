import { messageOf } from '@world/common';
import { pipeline } from 'node:stream/promises';
import { escapeControls, escapeInvisible } from './escape';

/** A reader that has seen enough, as in `world audit --follow | head`, ends the program quietly. */
function print(text: string): void {
  process.stdout.write(text, (error) => {
    if (error) process.exit((error as NodeJS.ErrnoException).code === 'EPIPE' ? 0 : 1);
  });
}

export function printJson(value: unknown): void {
  print(`${escapeInvisible(JSON.stringify(value))}\n`);
}

/** One line of a table. A cell that is too long pushes the rest aside, and is never cut. */
export function printRow(cells: readonly string[], widths: readonly number[]): void {
  const line = cells
    .map((cell, column) => escapeInvisible(cell).padEnd(widths[column] ?? 0))
    .join('  ')
    .trimEnd();
  print(`${line}\n`);
}

export function printTable(headings: readonly string[], rows: readonly (readonly string[])[]): void {
  const lines = [headings, ...rows];
  const widths = headings.map((_, column) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[column]!.length), 0),
  );
  for (const cells of lines) printRow(cells, widths);
}

/** A line break within a line is spelled out, like all else that is invisible. */
export function printLines(lines: readonly string[]): void {
  print(lines.map((line) => `${escapeInvisible(line)}\n`).join(''));
}

/** Names beside their values, leaving out those that have none. */
export function printFields(fields: Record<string, string | null | undefined>): void {
  const width = Math.max(...Object.keys(fields).map((name) => name.length));
  for (const [name, value] of Object.entries(fields)) if (value) printRow([name, value], [width]);
}

/** Each line of an agent's text stands behind a bar, so that it cannot pose as another entry. */
export function quote(text: string): string[] {
  return text.split('\n').map((line) => `  | ${line}`);
}

export function printQuoted(heading: string, text?: string | null): void {
  if (text) printLines(['', `${heading}:`, ...quote(text)]);
}

/** `2027-03-01 09:00:00`, from a time in ISO form. */
export function shortTime(time: string): string {
  return time.slice(0, 19).replace('T', ' ');
}

/** Prints a screen as it arrives: escaped for a terminal, exact for a pipe or a file. */
export class ScreenPrinter {
  private midLine = false;

  readonly write = (text: string): void => {
    print(process.stdout.isTTY ? escapeControls(text) : text);
    this.midLine = !text.endsWith('\n');
  };

  endLine(): void {
    if (this.midLine) this.write('\n');
  }
}

/** Prints a file as it arrives: escaped for a terminal, exact for a pipe or a file. */
export async function printBytes(bytes: AsyncIterable<Uint8Array>): Promise<void> {
  async function* escaped() {
    const decoder = new TextDecoder();
    for await (const piece of bytes) yield escapeControls(decoder.decode(piece, { stream: true }));
    yield decoder.decode();
  }
  await pipeline(process.stdout.isTTY ? escaped() : bytes, process.stdout, { end: false }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    },
  );
}

export function printError(error: unknown): void {
  console.error(escapeControls(messageOf(error)));
}
