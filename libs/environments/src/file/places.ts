import { excerpt, numbered } from './numbered-page';
import { inMemory, type Line, TextFile } from './text-file';

const CONTEXT_LINES = 2;
/** Of all the places together. */
const SHOWN_LINES = 40;
const NEAREST = 3;
/** Below this, and below this share of the best, a place is not worth showing. */
const LEAST_LIKENESS = 0.1;
const SHARE_OF_BEST = 0.6;
/** The start of a longer text is enough to find its place. */
const COMPARED_CHARACTERS = 4000;
/** A long line is compared piece by piece. */
const PIECE_CHARACTERS = 200;

/** A part of a file, in bytes. */
export interface Span {
  start: number;
  end: number;
}

/** The numbered lines of each span and around it, in order of the file. `…` stands for what is left out. */
export async function showPlaces(bytes: Buffer, spans: readonly Span[]): Promise<string> {
  const file = await TextFile.of(inMemory(bytes));
  const numberAt = await lineNumbers(
    file,
    spans.flatMap(({ start, end }) => [start, Math.max(start, end - 1)]),
  );
  const half = Math.floor(SHOWN_LINES / spans.length / 2);
  const wanted = new Set<number>();
  for (const { start, end } of spans) {
    const [first, last] = [
      numberAt(start) - CONTEXT_LINES,
      numberAt(Math.max(start, end - 1)) + CONTEXT_LINES,
    ];
    for (let step = 0; step < half && first + step <= last; step++) wanted.add(first + step).add(last - step);
  }
  const rows: string[] = [];
  for await (const batch of file.lines()) {
    for (const line of batch.filter(({ number }) => wanted.has(number))) {
      if (rows.length > 0 && !wanted.has(line.number - 1)) rows.push('…');
      const inside = spans.find(({ start }) => start >= line.start && start < line.end);
      const before = line.bytes.subarray(0, inside ? inside.start - line.start : 0);
      rows.push(
        numbered(line.number, excerpt(file.textOf(line), file.textOf({ ...line, bytes: before }).length)),
      );
    }
  }
  return rows.join('\n');
}

/** An offset past the end counts as in the last line. */
async function lineNumbers(file: TextFile, offsets: number[]): Promise<(offset: number) => number> {
  const numbers = new Map<number, number>();
  for await (const batch of file.lines()) {
    for (const offset of offsets) {
      const line = batch.findLast(({ start }) => start <= offset);
      if (line) numbers.set(offset, line.number);
    }
  }
  return (offset) => numbers.get(offset) ?? 1;
}

/** The runs of lines that share the most triples of characters with a text, whatever their case and spacing. */
export async function nearestPlaces(bytes: Buffer, text: string): Promise<Span[]> {
  const file = await TextFile.of(inMemory(bytes));
  const lines = text.trim().slice(0, COMPARED_CHARACTERS).split(/\r?\n/);
  const triples = lines.flatMap(triplesOf);
  const sought = new Set(triples);
  const length = lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / PIECE_CHARACTERS)), 0);

  const run: (Span & { shared: number; all: number })[] = [];
  const sum = { shared: 0, all: 0 };
  let best: (Span & { likeness: number })[] = [];
  for await (const batch of file.lines()) {
    for (const { start, end, text } of batch.flatMap((line) => piecesOf(line, file.textOf(line)))) {
      const own = triplesOf(text);
      const piece = {
        start,
        end,
        all: own.length,
        shared: new Set(own.filter((triple) => sought.has(triple))).size,
      };
      const gone = run.push(piece) > length ? run.shift() : undefined;
      sum.shared += piece.shared - (gone?.shared ?? 0);
      sum.all += piece.all - (gone?.all ?? 0);
      const place = { start: run[0]!.start, end, likeness: (2 * sum.shared) / (sum.all + triples.length) };
      if (!(place.likeness >= LEAST_LIKENESS)) continue;
      if (best.some((other) => other.end > place.start && other.likeness >= place.likeness)) continue;
      best = [...best.filter((other) => other.end <= place.start), place]
        .sort((a, b) => b.likeness - a.likeness)
        .slice(0, NEAREST);
    }
  }
  return best.filter(({ likeness }) => likeness >= best[0]!.likeness * SHARE_OF_BEST);
}

/** Where a piece lies in its line is only an estimate, which is enough to show it. */
function piecesOf({ start, end }: Line, text: string): (Span & { text: string })[] {
  if (text.length <= PIECE_CHARACTERS) return [{ start, end, text }];
  const offsetOf = (index: number) =>
    start + Math.floor(((end - start) * Math.min(index, text.length)) / text.length);
  return Array.from({ length: Math.ceil(text.length / PIECE_CHARACTERS) }, (_, index) => {
    const [from, to] = [index * PIECE_CHARACTERS, (index + 1) * PIECE_CHARACTERS];
    return { start: offsetOf(from), end: offsetOf(to), text: text.slice(from, to) };
  });
}

/** As numbers, which a set finds much faster than strings. */
function triplesOf(line: string): number[] {
  const text = ` ${line.trim().replace(/\s+/g, ' ').toLowerCase()} `;
  const triples: number[] = [];
  for (let at = 2; at < text.length; at++) {
    triples.push(
      ((text.charCodeAt(at - 2) << 20) ^ (text.charCodeAt(at - 1) << 10) ^ text.charCodeAt(at)) & 0x3fffffff,
    );
  }
  return triples;
}
