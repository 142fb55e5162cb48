import { isEndOfLine, matchAt } from '../characters';
import { type Action, hasLiteralFlag } from '../names/catalogue';
import { type Arguments, argumentsOf } from './arguments';
import type { Cursor } from './cursor';
import { FlagReader } from './flag-reader';
import { flagAt } from './flags';
import { LiteralReader } from './literal';
import { COMMENT, PIPE_BELOW, PIPE_SIGN, redirectAt } from './signs';
import { TextReader } from './text-reader';
import type { Bounds } from './unquoted';

const LAST_PUNCTUATION = /[.,;](?=\s*$|\r?\n)/y;
/** A command goes on in the next line after a backslash, or with a flag. */
const CONTINUATION = /\\\r?\n|\n(?=[^\S\n]*--\p{L})/uy;
const QUOTE_BELOW = /\n(?=[^\S\n]*["“])/y;
/** Reading a part can take a pass over its line, so their number is bounded. */
const MOST_PARTS = 60;

/** Reads the text, flags and redirects of one command, up to the end of its line or to the command after it. */
export class ArgumentReader {
  private readonly found = argumentsOf([], 0);
  private readonly literals?: LiteralReader;
  private readonly text: TextReader;
  private readonly flags: FlagReader;

  constructor(
    private readonly action: Action,
    private readonly cursor: Cursor,
    private readonly bounds: Bounds,
  ) {
    if (hasLiteralFlag(action.spec)) this.literals = new LiteralReader(action, cursor, bounds);
    this.text = new TextReader(action, cursor, bounds, this.found, this.literals);
    this.flags = new FlagReader(action, cursor, this.found, this.text, this.literals);
  }

  read(): Arguments {
    const { found, cursor, text, flags } = this;
    for (let parts = 0; this.hasMore(); parts++) {
      const flag = flagAt(this.action, cursor.source, cursor.at);
      if (parts > MOST_PARTS || (found.stray && !flag)) {
        found.stray = `${found.stray} ${cursor.takeLine()}`.trim();
      } else if (flag && (flag.name || flag.isHelp || text.kind !== 'unparsed')) flags.read(flag);
      else if (this.readSign() || text.readRest() || flags.readObject()) continue;
      else if (found.signs && text.kind === 'unparsed') found.stray = cursor.takeLine();
      else if (text.wantsText() && !text.skipsText()) text.add();
      else if (text.kind === 'prose' && found.values.length > 0 && cursor.sees(/["“]/y)) text.add();
      else if (cursor.sees(COMMENT)) found.remark = cursor.takeLine();
      else if (!cursor.take(LAST_PUNCTUATION)) found.stray = text.takeUnquoted();
    }
    text.settle();
    found.openEnded = text.isAfterWords() || text.awaitsWords();
    found.unclosed = cursor.cutOff;
    found.cutOff ||= cursor.cutOff;
    found.end = cursor.at;
    if (this.literals) this.settleLiterals(this.literals);
    return found;
  }

  private settleLiterals({ fault, bodiesEnd, isOpen }: LiteralReader): void {
    const { found } = this;
    found.cutOff ||= fault === 'cut off';
    // A command that is chained to a heredoc's opening line would take the heredoc's body for its own lines.
    found.unclear ||= fault === 'unclear' || found.end < bodiesEnd;
    found.end = Math.max(found.end, bodiesEnd);
    found.openEnded = isOpen;
  }

  /** Reads a pipe or a redirect. Where the text is still missing, only `< path` counts, since it gives that text. */
  private readSign(): boolean {
    const { cursor, found } = this;
    const { source, at } = cursor;
    if ((this.text.needsText() || this.text.awaitsRest()) && source[at] !== '<') return false;
    const isPipe = cursor.take(PIPE_SIGN) !== null;
    const { redirect, end } = (!isPipe && redirectAt(source, at)) || { end: cursor.at };
    if (end === at) return false;
    found.signs ??= { start: at, redirects: [] };
    if (isPipe) found.signs.next = end;
    if (redirect) found.signs.redirects.push(redirect);
    cursor.at = end;
    return true;
  }

  private hasMore(): boolean {
    const { cursor, bounds } = this;
    if (this.found.signs?.next !== undefined) return false;
    do cursor.skipSpaces();
    while (
      this.takeBreakBeforePipe() ||
      this.takeBreakAmongLiterals() ||
      (cursor.take(CONTINUATION) ?? this.takeBreakBeforeText())
    );
    const { source, at } = cursor;
    const isSeparator = source.startsWith('&&', at) || (source[at] === ';' && bounds.startsCommand(at + 1));
    return !isEndOfLine(source, at) && !isSeparator;
  }

  /** A pipe may go on in the next line, unless that could be more of a text. */
  private takeBreakBeforePipe(): boolean {
    const { cursor, literals } = this;
    const gap = matchAt(PIPE_BELOW, cursor.source, cursor.at)?.[0];
    const isInText =
      this.text.isAfterWords() || cursor.at < Math.max(this.bounds.through, literals?.bodiesEnd ?? 0);
    if (
      !gap ||
      isInText ||
      this.text.needsText() ||
      this.text.awaitsRest() ||
      !this.text.isPlainSign(cursor.at + gap.length)
    ) {
      return false;
    }
    cursor.at += gap.length;
    return true;
  }

  /** At the end of a line: passes over the bodies of its heredocs, goes on to a flag, or takes the text below. */
  private takeBreakAmongLiterals(): boolean {
    const { cursor, literals } = this;
    if (!literals || cursor.source[cursor.at] !== '\n') return false;
    const next = cursor.at < literals.bodiesEnd ? literals.bodiesEnd : literals.flagBelow();
    cursor.at = next ?? cursor.at;
    return next !== undefined || this.text.readRest();
  }

  private takeBreakBeforeText(): boolean {
    const { cursor, bounds } = this;
    if (cursor.at < bounds.through) return this.text.wantsText() && cursor.take(/\n/y) !== null;
    return this.text.needsText() && cursor.take(QUOTE_BELOW) !== null;
  }
}
