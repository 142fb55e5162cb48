import type { TextKind } from '@world/sdk';
import { isEndOfLine, peekLine, skipSpaces, trim } from '../characters';
import type { Action } from '../names/catalogue';
import type { Arguments } from './arguments';
import { takeName, takeSpacedPath } from './bare-names';
import type { Cursor } from './cursor';
import { flagSpecOf, keepingQuotes } from './flag-values';
import { flagAt } from './flags';
import type { LiteralReader } from './literal';
import { readQuoted } from './quotes';
import { COMMENT, OPERATOR, startsPlainSign } from './signs';
import { type Candidate, chooseText } from './text-sources';
import { type Bounds, endOfUnquoted } from './unquoted';
import { bareValue, type Value } from './value';

const STANDARD_INPUT = /-(?=[^\S\n]*(?:\n|$|&&|[;|>])| --)/y;

/** Reads the text of one command into `found`. The readers of flags ask it whether a word may still belong to the text. */
export class TextReader {
  readonly kind?: TextKind;
  /** All that may be the text, such as the value of `--query "tides"`. */
  readonly candidates: Candidate[] = [];
  /** Where words begin that may be the rest of an invented flag's value. */
  afterInvented = -1;
  /** Where the last unquoted words end. */
  private endOfWords = -1;

  constructor(
    private readonly action: Action,
    private readonly cursor: Cursor,
    private readonly bounds: Bounds,
    private readonly found: Arguments,
    private readonly literals?: LiteralReader,
  ) {
    this.kind = action.spec.text && (action.spec.text.kind ?? 'prose');
  }

  /** The command can take more text. */
  wantsText(): boolean {
    return this.found.values.length < (this.kind === 'keyed' ? 2 : this.kind ? 1 : 0);
  }

  /** The command cannot run without more text. */
  needsText(): boolean {
    const { optional, rest } = this.action.spec.text ?? {};
    const needsKey = rest !== undefined || (this.kind === 'keyed' && this.found.values.length === 0);
    return this.wantsText() && !optional && (needsKey || !this.isFed());
  }

  /** The text after a word such as a path is still to come. */
  awaitsRest(): boolean {
    const rest = this.action.spec.text?.rest;
    return rest !== undefined && !this.found.flags.has(rest) && !this.isFed();
  }

  /** `exo notes | head`, `exo notes # all of them`: optional text does not begin with an operator. */
  skipsText(): boolean {
    return (
      !this.needsText() &&
      this.kind !== 'unparsed' &&
      (this.cursor.sees(OPERATOR) || this.cursor.sees(COMMENT))
    );
  }

  /** The cursor stands at the end of unquoted words, which may go on in the next line. */
  isAfterWords(): boolean {
    return this.cursor.at === this.endOfWords;
  }

  isPlainSign(at: number): boolean {
    return startsPlainSign(this.cursor.source, at, this.bounds.startsCommand);
  }

  add(): void {
    const isAfterInvented = this.cursor.at === this.afterInvented;
    const value = this.readText();
    this.found.values.push(value);
    this.candidates.push({ value, origin: isAfterInvented && !value.quotes ? 'after a flag' : 'own place' });
  }

  /** The text after a word such as a path. */
  readRest(): boolean {
    const { action, found } = this;
    const rest = action.spec.text?.rest;
    if (!rest || found.values.length === 0 || found.flags.has(rest)) return false;
    if (this.isFed() && this.cursor.take(STANDARD_INPUT)) return true;
    if (this.isFed() && (isEndOfLine(this.cursor.source, this.cursor.at) || this.cursor.sees(OPERATOR))) {
      return false;
    }
    const value = this.literals
      ? this.literals.take({ orLines: true })
      : (this.cursor.takeQuoted() ?? this.cursor.takeHeredoc() ?? this.takeWords());
    if (value) found.flags.set(rest, value);
    return value !== undefined;
  }

  takeWords({ anyFlag = false } = {}): Value {
    const words = bareValue(this.takeUnquoted(anyFlag));
    this.endOfWords = this.cursor.at;
    return words;
  }

  takeUnquoted(anyFlag = false): string {
    const { action, cursor, bounds } = this;
    return cursor.takeUpTo(endOfUnquoted(action, cursor.source, cursor.at, bounds, anyFlag));
  }

  /** Chooses the text from its candidates, once all the arguments have been read. */
  settle(): void {
    const { found, candidates } = this;
    if (this.kind !== 'prose') {
      const spare = candidates.filter(({ value }) => !found.values.includes(value));
      for (const { value, origin } of spare) {
        if (!this.wantsText()) break;
        found.values.push(value);
        found.unclear ||= origin === 'other flag' && !/[\d@.]/.test(value.text);
      }
      return;
    }
    // With a declared flag, a command may need no text.
    const likely = candidates.filter(({ origin }) => origin !== 'other flag' || found.flags.size === 0);
    const { text, unclear } = chooseText(likely, this.action.spec.effect === 'read');
    found.values = text ? [text] : [];
    found.unclear = unclear;
  }

  /** The command's text is missing, and it would do nothing without one. */
  awaitsWords(): boolean {
    const isIdle = this.action.spec.effect === 'write' && this.found.flags.size === 0;
    return (this.kind === 'prose' || this.kind === 'keyed') && (isIdle ? this.wantsText() : this.needsText());
  }

  /** Whether a pipe or a file gives the command its text. */
  private isFed(): boolean {
    return Boolean(this.bounds.isFed ?? this.found.signs?.redirects.some(({ sign }) => sign === '<'));
  }

  private readText(): Value {
    const { cursor, kind, found } = this;
    const spacedPath = kind === 'word' && this.action.isOnFiles && takeSpacedPath(cursor, this.awaitsRest());
    if (spacedPath) {
      found.guessed = true;
      return spacedPath;
    }
    if (kind === 'word' && this.literals) {
      // A colon after the word only announces the text below it.
      const word = cursor.takeQuotedWord() ?? cursor.takeQuoted() ?? cursor.takeToken();
      found.unclear ||= !word.quotes && /<<|^[>|]|```/.test(word.text);
      return word.quotes ? word : bareValue(word.text.replace(/(?<=.):$/, ''));
    }
    if (kind === 'word' || kind === 'url') {
      return cursor.takeQuoted() ?? cursor.takeLink() ?? takeName(cursor, this.bounds);
    }
    if (kind === 'keyed' && found.values.length === 0) {
      return cursor.takeQuoted() ?? cursor.takeKey() ?? cursor.takeToken();
    }

    const quoted = readQuoted(cursor.source, cursor.at);
    if (!quoted) return cursor.takeQuoted() ?? cursor.takeHeredoc() ?? this.takeWords();
    const next = skipSpaces(cursor.source, quoted.end);
    const isFollowed =
      quoted.closed === 'early' ||
      (cursor.source[next] === ';' &&
        peekLine(cursor.source, next + 1) !== '' &&
        !this.bounds.startsCommand(next + 1)) ||
      (quoted.end < this.bounds.through && isEndOfLine(cursor.source, quoted.end)) ||
      (kind === 'unparsed' &&
        /^[-"'|>]/.test(peekLine(cursor.source, quoted.end)) &&
        !this.isPlainSign(next) &&
        !flagAt(this.action, cursor.source, next)?.name);
    const { spec } = this.action;
    if (!isFollowed) {
      const value = cursor.takeQuoted(quoted)!;
      return spec.text?.flag ? keepingQuotes(value, flagSpecOf(spec, spec.text.flag)) : value;
    }
    const words = this.takeWords();
    if (kind !== 'unparsed') found.afterQuotes = trim(cursor.source.slice(quoted.end, cursor.at));
    return words;
  }
}
