import { matchAt } from '../characters';

/** Each opening quote, with the marks that may close it. Models mix straight and curly ones. */
const CLOSERS = new Map([
  ['"', '"”'],
  ['“', '”"“'],
  ['”', '”'],
  ['„', '“”"'],
  ['＂', '＂'],
  ['«', '»'],
  ['»', '«'],
  ['‹', '›'],
  ['「', '」'],
  ['『', '』'],
  ['`', '`'],
  ["'", "'’"],
  ['‘', "’'"],
  ['’', '’'],
  ['‚', '‘’'],
]);
const SINGLE = "'‘’‚";

/** What may follow a closing quote: the line's end, a flag, another value, an operator or a comment. */
const AFTER_VALUE =
  /[.,;]?[\p{Zs}\t\r\u200b]*(?:\n|$|&&|\\\r?\n)|[^\S\n]*;\s*(?:\w+ \w|help\b)|[\p{Zs}\t]+(?:\[?(?:--?|[–—])\p{L}|--[\w$@"]|["“]\S|\{"|[>|]|[12&]>|#\s|\/\/\s|<!--)|(?:>>?|\|) ?[\w./-]{1,200}(?: -|\r?\n|$)/uy;
/** A redirect from a file may follow too. With more words after its path, the `<` compares. */
const FROM_FILE =
  / +< ?(?:["'].{1,400}?["']|(?![\d.]+(?!\S))[\p{L}\p{N}_./~$@][^\s<>]{0,400})(?= *(?:\r?\n|$|[|>;]|&&|--))(?!>)/suy;
/** The mark in `'tis` and `'90s` stands for what was left out. */
const ELISION = /['’](?:tis|twas|til|em|cause|\d0s)\b/iy;
const FENCE = /(`+)(?:[\w+-]{0,30}\r?\n)?/y;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

export interface Quoted {
  /** What stands between the quotes, as typed. */
  raw: string;
  end: number;
  style: 'single' | 'double' | 'triple';
  /** `early` quotes close with more words after them, as in `"neap tide" meaning`. `never` runs to the end. */
  closed: 'cleanly' | 'early' | 'never';
}

export function startsWithQuote(source: string, at: number): boolean {
  return CLOSERS.has(source.charAt(at));
}

/** Reads a quoted value, allowing for apostrophes and for inner quotes that nobody escaped. */
export function readQuoted(source: string, at: number): Quoted | undefined {
  const opener = source.charAt(at);
  const closers = CLOSERS.get(opener);
  if (!closers) return undefined;
  if (source.startsWith('"""', at) || source.startsWith("'''", at)) return readTriple(source, at);
  if (source.startsWith('```', at)) return readFence(source, at);

  const style = SINGLE.includes(opener) ? 'single' : 'double';
  const upTo = (index: number, closed: Quoted['closed']): Quoted => {
    return { raw: source.slice(at + 1, index), end: Math.min(index + 1, source.length), style, closed };
  };
  let depth = 0;
  let early: number | undefined;
  let lastCloser: number | undefined;
  let firstLine = true;
  for (let index = at + 1; index < source.length; index++) {
    const character = source.charAt(index);
    if (character === '\\' && style === 'double') index++;
    else if (character === '\n') {
      if (early !== undefined) break;
      firstLine = false;
    } else if (character === opener || closers.includes(character)) {
      const [before, after] = [source.charAt(index - 1), source.charAt(index + 1)];
      const endsValue =
        closers.includes(character) &&
        (matchAt(AFTER_VALUE, source, index + 1) ?? matchAt(FROM_FILE, source, index + 1)) !== null;
      // A curly mark inside straight quotes is text, unless the straight one never comes.
      const isForeign = character !== closers[0] && character !== opener;
      if (
        endsValue &&
        depth === 0 &&
        !(isForeign && index < (lastCloser ??= source.lastIndexOf(closers[0]!)))
      ) {
        return upTo(index, 'cleanly');
      }
      if (isForeign || (WORD_CHARACTER.test(before) && WORD_CHARACTER.test(after))) continue;
      if (!endsValue && character === opener && opensInner(source, index, at, style)) depth++;
      else if (depth > 0) depth--;
      else if (firstLine) early ??= index;
    }
  }
  if (matchAt(ELISION, source, at)) return undefined;
  return early === undefined ? upTo(source.length, 'never') : upTo(early, 'early');
}

function opensInner(source: string, index: number, start: number, style: Quoted['style']): boolean {
  const startsWord = index === start + 1 || /[\s([{=—]/.test(source.charAt(index - 1));
  // The mark in `the '90s` opens nothing.
  return startsWord && (style === 'single' ? /\p{L}/u : /\S/).test(source.charAt(index + 1));
}

function readTriple(source: string, at: number): Quoted {
  const mark = source.slice(at, at + 3);
  for (let index = at + 3; index < source.length; index++) {
    if (source[index] === '\\') index++;
    else if (source.startsWith(mark, index) && source[index + 3] !== mark[0]) {
      const style = mark === '"""' ? 'triple' : 'single';
      return { raw: source.slice(at + 3, index), end: index + 3, style, closed: 'cleanly' };
    }
  }
  return { raw: source.slice(at + 3), end: source.length, style: 'triple', closed: 'never' };
}

function readFence(source: string, at: number): Quoted {
  const [opener, marks] = matchAt(FENCE, source, at)!;
  const close = source.indexOf(marks!, at + opener.length);
  const end = close < 0 ? source.length : close + marks!.length;
  const raw = source.slice(at + opener.length, close < 0 ? end : close).replace(/\r?\n$/, '');
  const isLast = matchAt(AFTER_VALUE, source, end) !== null;
  return { raw, end, style: 'single', closed: close < 0 ? 'never' : isLast ? 'cleanly' : 'early' };
}

/** Takes off one pair of quotes that stands around the whole text. */
export function withoutOuterQuotes(text: string): string {
  const quoted = readQuoted(text, 0);
  if (quoted?.closed !== 'cleanly' || quoted.end < text.length) return text;
  return text.startsWith('"')
    ? quoted.raw.replace(/\\[\\"]/g, (pair) => (pair === '\\"' ? '"' : pair))
    : quoted.raw;
}
