import { matchAt } from '../characters';

/** Each opening mark, with the marks that count inside it. The last of those closes it. */
const MARKS = new Map([
  ['"""', ['"""']],
  ["'''", ["'''"]],
  ['"', ['"']],
  ["'", ["'"]],
  ['“', ['“', '”']],
]);
const OPENER = /"""|'''|["'“]/y;
const BACKSLASHES = /\\+"?/g;
const APOSTROPHE = /^[\p{L}\p{N}]'\p{L}$/u;
/** The second mark of `"a", "b"` closes a quotation, and opens no inner one. */
const ENDS_PHRASE = /^[\p{L}\p{N}.!?].[\s,:;.)]$/su;

export interface LiteralQuote {
  text: string;
  end: number;
  closer: string;
  /** How many marks stand inside it unescaped. */
  inner: number;
  fault?: 'cut off' | 'unclear';
}

/**
 * Reads quoted text in which a backslash is a backslash. Only before a `"` do they count in pairs, as on a Windows
 * command line, so that any text can be written. Inner quotes may be left unescaped if they come in pairs.
 */
export function readLiteralQuote(
  source: string,
  at: number,
  endsValue: (at: number) => boolean,
): LiteralQuote | undefined {
  const opener = matchAt(OPENER, source, at)?.[0];
  if (!opener) return undefined;
  const marks = MARKS.get(opener)!;
  const closer = marks.at(-1)!;
  const start = at + opener.length;
  let inner = 0;
  let fault: LiteralQuote['fault'];
  for (let index = start; index < source.length; index++) {
    if (opener === '"' && source[index] === '\\') index++;
    else if (marks.some((mark) => source.startsWith(mark, index))) {
      const end = index + closer.length;
      if (inner % 2 === 0 && source.startsWith(closer, index) && endsValue(end)) {
        const text = opener === '"' ? unescape(source.slice(start, end)) : source.slice(start, end);
        return { text: text.slice(0, -closer.length), end, closer, inner, fault };
      }
      const around = source.slice(index - 1, index + 2);
      // The last three of four marks in a row are the closing ones.
      if (APOSTROPHE.test(around) || (closer.length > 1 && source[end] === closer[0])) continue;
      if (inner++ % 2 === 0 && ENDS_PHRASE.test(around)) fault = 'unclear';
      index = end - 1;
    }
  }
  return { text: source.slice(start), end: source.length, closer, inner, fault: fault ?? 'cut off' };
}

/** Text in quotes that give it back as it is. */
export function quoteLiteral(text: string): string {
  if (/["\\]/.test(text) && !text.includes("'")) return `'${text}'`;
  const escaped = text.replace(/\\+"?|"/g, (run, at: number) => {
    if (run.endsWith('"')) return `${run.slice(0, -1).repeat(2)}\\"`;
    return at + run.length === text.length ? run.repeat(2) : run;
  });
  return `"${escaped}"`;
}

function unescape(raw: string): string {
  return raw.replace(BACKSLASHES, (run) =>
    run.endsWith('"') ? `${'\\'.repeat(Math.floor((run.length - 1) / 2))}"` : run,
  );
}
