import { endOfLine, isEndOfLine, matchAt, peekLine, skipSpaces } from '../characters';
import type { Action } from '../names/catalogue';
import type { Cursor } from './cursor';
import { flagSpecOf } from './flag-values';
import { flagAt } from './flags';
import { HEREDOC_OPENER, readLiteralFence, readLiteralHeredoc } from './literal-blocks';
import { CAT_HEREDOC, mayBeSyntax, mayHoldRemark, SENTENCE } from './literal-doubts';
import { type LiteralQuote, readLiteralQuote } from './literal-quotes';
import { startsSign } from './signs';
import type { Bounds } from './unquoted';
import { literalValue, type Value } from './value';

const WHITE_SPACE = /\s*/y;
const BREAK = /\n|&&|;|(?<=[^\S\n])--/g;
const END_OF_LINE = /\n|$|\\\r?\n/y;
/** How many lines below a text are searched for signs that it goes on. */
const REACH = 500;

/** Reads the values of `literal` flags. Where it cannot be sure of one's end, it says so, and nothing may run. */
export class LiteralReader {
  fault?: LiteralQuote['fault'];
  /** The end of the heredocs that the command's line has opened. */
  bodiesEnd = 0;
  /** Nothing but the end of a line or of the message ends the last value. */
  isOpen = false;

  constructor(
    private readonly action: Action,
    private readonly cursor: Cursor,
    private readonly bounds: Bounds,
  ) {}

  /** Takes the value on this line, or else one that is enclosed below it. With `orLines`, any lines below will do. */
  take({ orLines = false } = {}): Value | undefined {
    const { source } = this.cursor;
    const at = this.nextWord(this.cursor.at);
    if (at >= source.length || this.flagAt(at)) return undefined;
    const isBelow = at > endOfLine(source, this.cursor.at);
    const block = this.takeBlock(at);
    if (block) return block;
    const quote = readLiteralQuote(source, at, (end) => this.endsQuote(end));
    const isAll = quote && !quote.fault && quote.inner === 0 && quote.end === source.trimEnd().length;
    if (quote && (!isBelow || !orLines || isAll)) return this.takeQuote(quote);
    if (!isBelow) return this.takeLine(at);
    return orLines ? this.takeLines(at) : undefined;
  }

  /** Where one of the command's flags stands on a later line, with only blank lines before it. */
  flagBelow(): number | undefined {
    const at = this.nextWord(this.cursor.at);
    return this.flagAt(at) ? at : undefined;
  }

  private takeBlock(at: number): Value | undefined {
    const { source } = this.cursor;
    const opener = matchAt(HEREDOC_OPENER, source, at);
    const goesOn = (next: number) => this.startsValue(next);
    const block = opener
      ? readLiteralHeredoc(source, opener, Math.max(at, this.bodiesEnd), goesOn)
      : readLiteralFence(source, at, goesOn);
    if (!block) return undefined;
    if (!block.closed) this.fault = 'cut off';
    if (opener) this.bodiesEnd = block.end;
    // The same closing line further down may be the real end, unless it opens the next command or closes its own block.
    const { lines, endsAtCommand } = this.linesBelow(block.end);
    const next = lines.findIndex((line) =>
      opener ? line.includes(block.closer) : line.startsWith(block.closer),
    );
    const opensNext = !opener && endsAtCommand && next === lines.length - 1;
    const awaitsNext = opener && peekLine(source, at + opener[0].length).includes('<<');
    if (lines[next] === block.closer && !opensNext && !awaitsNext) this.fault ??= 'unclear';
    this.cursor.at = opener ? at + opener[0].length : block.end;
    return literalValue(block.text, 'single');
  }

  private takeQuote({ text, end, closer, inner, fault }: LiteralQuote): Value {
    const { source } = this.cursor;
    const { lines } = this.linesBelow(skipSpaces(source, end));
    const marks =
      lines
        .join('\n')
        .replace(/\p{L}'\p{L}/gu, '')
        .split(closer).length - 1;
    const mayGoOn = inner > 0 || closer.length > 1 || marks % 2 === 1;
    this.fault ??= fault ?? (mayGoOn && lines.some((line) => line.endsWith(closer)) ? 'unclear' : undefined);
    if (closer === '"' && CAT_HEREDOC.test(text)) this.fault ??= 'unclear';
    this.cursor.at = end;
    return literalValue(text, 'single');
  }

  private takeLine(at: number): Value {
    const { source } = this.cursor;
    let end = matchAt(BREAK, source, at + 1);
    while (end && !this.endsLine(end[0], end.index)) end = matchAt(BREAK, source, end.index + 1);
    this.cursor.at = end?.index ?? source.length;
    this.isOpen = true;
    const text = source.slice(at, this.cursor.at).trimEnd();
    const [next] = this.linesBelow(this.cursor.at).lines;
    const isApart = /^\n\s*\n/.test(source.slice(this.cursor.at, this.cursor.at + 100));
    const goesOn = next !== undefined && !next.startsWith('```') && !(isApart && SENTENCE.test(next));
    const opensFence = next?.startsWith('```') && !isApart;
    if (goesOn || opensFence || mayBeSyntax(text) || (next !== undefined && text.endsWith(':'))) {
      this.fault ??= 'unclear';
    }
    return literalValue(text);
  }

  /** All that is left of the message, unless some of it seems to be addressed to the OS. */
  private takeLines(first: number): Value {
    const { cursor, bounds } = this;
    const start = endOfLine(cursor.source, cursor.at) + 1;
    const text = cursor.source.slice(start);
    const gaps = [...text.matchAll(/\n\r?\n(?=\S)/g)].slice(-REACH);
    const starts = [first, cursor.source.lastIndexOf('\n') + 1];
    const hasCommand =
      gaps.some(({ 0: gap, index }) => bounds.isCommand(start + index + gap.length)) ||
      starts.some(
        (at) => cursor.source.startsWith(`${this.action.environment} `, at) && bounds.isCommand(at),
      );
    const isIntroduced = /^[^\n]*:\s*\n```/.test(text.slice(0, 400));
    const hasOpenFence = (text.match(/^```/gm)?.length ?? 0) % 2 === 1;
    const isApart = first > endOfLine(cursor.source, start);
    if (isApart || hasCommand || isIntroduced || hasOpenFence || mayHoldRemark(text)) {
      this.fault ??= 'unclear';
    }
    cursor.at = cursor.source.length;
    this.isOpen = true;
    return literalValue(text);
  }

  private endsQuote(end: number): boolean {
    const { source } = this.cursor;
    const at = skipSpaces(source, end);
    if (matchAt(END_OF_LINE, source, at) || (at > end && this.flagAt(at))) return true;
    if (source[at] === ';') return this.bounds.isCommand(at + 1);
    const isChained = source.startsWith('&&', at);
    if (isChained && this.bounds.startsCommand(at + 2)) return true;
    // The first inner mark of `"x.join(" | ")"` ends nothing.
    const rest = peekLine(source, at);
    const mark = source.charAt(end - 1);
    if (at > end && startsSign(source, at)) return !rest.startsWith(`| ${mark}`);
    const mayEnd = isChained || (at > end && (rest.startsWith('# ') || flagAt(this.action, source, at)));
    return Boolean(mayEnd) && !rest.includes(mark);
  }

  /** Unquoted text ends before another command, before a flag with a value, and before a switch that ends the line. */
  private endsLine(mark: string, at: number): boolean {
    const { source } = this.cursor;
    if (mark === '&&') return this.bounds.startsCommand(at + 2);
    if (mark !== '--') return mark === '\n' || this.bounds.isCommand(at + 1);
    const flag = this.flagAt(at);
    if (!flag || flag.name === this.action.spec.text?.rest) return false;
    const next = skipSpaces(source, flag.end);
    const isLast = isEndOfLine(source, next) || source.startsWith('&&', next);
    return isLast || flagSpecOf(this.action.spec, flag.name!).type !== 'boolean';
  }

  /** The start and end of each line below `end` that is not blank, up to the next command or flag. */
  private linesBelow(end: number): { lines: string[]; endsAtCommand: boolean } {
    const { source } = this.cursor;
    const lines: string[] = [];
    for (let at = end; source[at] === '\n' && lines.length < REACH;) {
      const start = this.nextWord(at);
      if (start >= source.length || this.flagAt(start)) break;
      if (this.bounds.isCommand(start)) return { lines, endsAtCommand: true };
      at = endOfLine(source, start);
      lines.push(peekLine(source, start) + source.slice(Math.max(start + 400, at - 10), at).trimEnd());
    }
    return { lines, endsAtCommand: false };
  }

  /** Whether a flag such as `--new` stands here. */
  private startsValue(at: number): boolean {
    const { spec } = this.action;
    const name = this.flagAt(at)?.name;
    return name !== undefined && name !== spec.text?.rest && flagSpecOf(spec, name).literal === true;
  }

  private flagAt(at: number) {
    const flag = flagAt(this.action, this.cursor.source, at);
    return flag?.name && flag.certainty === 'declared' ? flag : undefined;
  }

  private nextWord(at: number): number {
    return at + matchAt(WHITE_SPACE, this.cursor.source, at)![0].length;
  }
}
