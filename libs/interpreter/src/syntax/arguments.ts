import { isRecord, readLooseJson } from '@world/common';
import type { TextKind } from '@world/sdk';
import { glimpse, isEndOfLine, matchAt, skipSpaces, trim } from '../characters';
import { type Action, hasLiteralFlag } from '../names/catalogue';
import { takeName, takeSpacedPath } from './bare-names';
import type { Cursor } from './cursor';
import { FlagValueReader, type TextReader } from './flag-value-reader';
import { flagSpecOf, keepingQuotes, memberValue } from './flag-values';
import { type Flag, flagAt } from './flags';
import { LiteralReader } from './literal';
import { readQuoted } from './quotes';
import { OPERATOR, PIPE_BELOW, PIPE_SIGN, redirectAt, type Signs, startsPlainSign } from './signs';
import { type Candidate, chooseText, CONTENT_NAMES, KEY_NAMES, originOfFlag } from './text-sources';
import { type Bounds, endOfUnquoted } from './unquoted';
import { bareValue, joinValues, type Value } from './value';

/** All that follows a command's name. */
export interface Arguments {
  /** The text: one value, or a key and a value. */
  values: Value[];
  flags: Map<string, Value>;
  /** The names of flags that were dropped. */
  ignored: string[];
  /** Words that belong to nothing, such as a second id. */
  stray: string;
  signs?: Signs;
  /** A comment at the end of the line. */
  remark: string;
  /** The words after a closing quote, where the quotes were taken for part of the text. */
  afterQuotes?: string;
  wantsHelp?: boolean;
  cutOff?: boolean;
  /** It ends in unquoted text, without its text or in an open heredoc, so that the lines below may belong to it. */
  openEnded?: boolean;
  /** The text may be something else, such as the value of an invented flag, or prose after a script. */
  unclear?: boolean;
  /** A flag's name was guessed, or the end of a path. */
  guessed?: boolean;
  /** A flag's name was spelled another way. */
  respelled?: boolean;
  end: number;
}

const COMMENT = /(?:#|\/\/)\s|<!--|[-–—]\s|\(/y;
const LAST_PUNCTUATION = /[.,;](?=\s*$|\r?\n)/y;
/** A command goes on in the next line after a backslash, or with a flag. */
const CONTINUATION = /\\\r?\n|\n(?=[^\S\n]*--\p{L})/uy;
const QUOTE_BELOW = /\n(?=[^\S\n]*["“])/y;
const STANDARD_INPUT = /-(?=[^\S\n]*(?:\n|$|&&|[;|>])| --)/y;
/** Reading a part can take a pass over its line, so their number is bounded. */
const MOST_PARTS = 60;

export function argumentsOf(values: Value[], end: number): Arguments {
  return { values, flags: new Map(), ignored: [], stray: '', remark: '', end };
}

/** Reads the text and flags of one command, up to the end of its line or to the command after it. */
export class ArgumentReader implements TextReader {
  private readonly found = argumentsOf([], 0);
  /** All that may be the text, such as the value of `--query "tides"`. */
  private readonly candidates: Candidate[] = [];
  /** Where words begin that may be the rest of an invented flag's value. */
  private afterInvented = -1;
  /** Where the last unquoted words end. */
  private endOfWords = -1;
  private hasKeyFlag = false;
  readonly kind?: TextKind;
  private readonly flagValues: FlagValueReader;
  private readonly literals?: LiteralReader;

  constructor(
    private readonly action: Action,
    private readonly cursor: Cursor,
    private readonly bounds: Bounds,
  ) {
    this.kind = action.spec.text && (action.spec.text.kind ?? 'prose');
    this.flagValues = new FlagValueReader(action, cursor, this);
    if (hasLiteralFlag(action.spec)) this.literals = new LiteralReader(action, cursor, bounds);
  }

  read(): Arguments {
    const { found, cursor } = this;
    for (let parts = 0; this.hasMore(); parts++) {
      const flag = flagAt(this.action, cursor.source, cursor.at);
      if (parts > MOST_PARTS || (found.stray && !flag)) found.stray += cursor.takeLine();
      else if (flag && (flag.name || flag.isHelp || this.kind !== 'unparsed')) this.readFlag(flag);
      else if (this.readSign() || this.readRest() || this.readObject()) continue;
      else if (found.signs && this.kind === 'unparsed') found.stray = cursor.takeLine();
      else if (this.wantsText() && !this.skipsText()) this.addText();
      else if (this.kind === 'prose' && found.values.length > 0 && cursor.sees(/["“]/y)) this.addText();
      else if (cursor.sees(COMMENT)) found.remark = cursor.takeLine();
      else if (!cursor.take(LAST_PUNCTUATION)) found.stray = this.takeUnquoted();
    }
    this.settleText();
    found.openEnded = cursor.at === this.endOfWords || this.awaitsWords();
    found.cutOff ||= cursor.cutOff;
    found.end = cursor.at;
    if (this.literals) this.settleLiterals(this.literals);
    return found;
  }

  private settleLiterals({ fault, bodiesEnd, isOpen }: LiteralReader): void {
    const { found } = this;
    found.cutOff ||= fault === 'cut off';
    // What is chained to the line of a heredoc would have the body for its own lines.
    found.unclear ||= fault === 'unclear' || found.end < bodiesEnd;
    found.end = Math.max(found.end, bodiesEnd);
    found.openEnded = isOpen;
  }

  /** Where text is due, only `< path` is a sign, since it gives that text. */
  private readSign(): boolean {
    const { cursor, found } = this;
    const { source, at } = cursor;
    if ((this.needsText() || this.awaitsRest()) && source[at] !== '<') return false;
    const isPipe = cursor.take(PIPE_SIGN) !== null;
    const { redirect, end } = (!isPipe && redirectAt(source, at)) || { end: cursor.at };
    if (end === at) return false;
    found.signs ??= { start: at, redirects: [] };
    if (isPipe) found.signs.next = end;
    if (redirect) found.signs.redirects.push(redirect);
    cursor.at = end;
    return true;
  }

  /** The text after a word such as a path. */
  private readRest(): boolean {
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

  private awaitsRest(): boolean {
    const rest = this.action.spec.text?.rest;
    return rest !== undefined && !this.found.flags.has(rest) && !this.isFed();
  }

  /** A pipe or a file gives it its text. */
  private isFed(): boolean {
    return Boolean(this.bounds.isFed ?? this.found.signs?.redirects.some(({ sign }) => sign === '<'));
  }

  private addText(): void {
    const isAfterInvented = this.cursor.at === this.afterInvented;
    const value = this.readText();
    this.found.values.push(value);
    this.candidates.push({ value, origin: isAfterInvented && !value.quotes ? 'after a flag' : 'own place' });
  }

  private settleText(): void {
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

  /** Its text is missing, and it has no use without one. */
  private awaitsWords(): boolean {
    const isIdle = this.action.spec.effect === 'write' && this.found.flags.size === 0;
    return (this.kind === 'prose' || this.kind === 'keyed') && (isIdle ? this.wantsText() : this.needsText());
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
      cursor.at === this.endOfWords || cursor.at < Math.max(this.bounds.through, literals?.bodiesEnd ?? 0);
    if (
      !gap ||
      isInText ||
      this.needsText() ||
      this.awaitsRest() ||
      !this.isPlainSign(cursor.at + gap.length)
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
    return next !== undefined || this.readRest();
  }

  private takeBreakBeforeText(): boolean {
    const { cursor, bounds } = this;
    if (cursor.at < bounds.through) return this.wantsText() && cursor.take(/\n/y) !== null;
    return this.needsText() && cursor.take(QUOTE_BELOW) !== null;
  }

  wantsText(): boolean {
    return this.found.values.length < (this.kind === 'keyed' ? 2 : this.kind ? 1 : 0);
  }

  needsText(): boolean {
    const { optional, rest } = this.action.spec.text ?? {};
    const needsKey = rest !== undefined || (this.kind === 'keyed' && this.found.values.length === 0);
    return this.wantsText() && !optional && (needsKey || !this.isFed());
  }

  /** `exo notes | head`, `exo notes # all of them`: optional text does not begin with an operator. */
  private skipsText(): boolean {
    return (
      !this.needsText() &&
      this.kind !== 'unparsed' &&
      (this.cursor.sees(OPERATOR) || this.cursor.sees(COMMENT))
    );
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
        glimpse(cursor.source, next + 1) !== '' &&
        !this.bounds.startsCommand(next + 1)) ||
      (quoted.end < this.bounds.through && isEndOfLine(cursor.source, quoted.end)) ||
      (kind === 'unparsed' &&
        /^[-"'|>]/.test(glimpse(cursor.source, quoted.end)) &&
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

  isPlainSign(at: number): boolean {
    return startsPlainSign(this.cursor.source, at, this.bounds.startsCommand);
  }

  /** Flags given as one JSON object. Where text is due, an object is that text unless it names the text's flag. */
  private readObject(): boolean {
    const { action, cursor, found } = this;
    const { spec, flags } = action;
    const object =
      spec.otherFlags && cursor.sees(/\{/y) ? readLooseJson(cursor.source, cursor.at) : undefined;
    if (!object || !isRecord(object.value)) return false;
    const members = Object.entries(object.value).map(([key, member]) => {
      const declared = flags.known(key)?.items;
      return { key, member, name: declared?.length === 1 ? declared[0] : undefined };
    });
    const given = [...found.flags.keys(), ...members.map(({ name }) => name)];
    if (this.needsText() && !given.includes(spec.text?.flag ?? '')) return false;

    for (const { key, member, name = spec.otherFlags === 'accept' ? key : undefined } of members) {
      const value =
        name !== undefined && !found.flags.has(name) && memberValue(member, flagSpecOf(spec, name));
      if (value) found.flags.set(name, value);
      else found.ignored.push(key);
    }
    cursor.at = object.end;
    return true;
  }

  private readFlag(flag: Flag): void {
    const { found } = this;
    this.cursor.at = flag.end;
    if (flag.isHelp) {
      found.wantsHelp = true;
      return;
    }
    if (this.readKey(flag)) return;
    if (!flag.name && CONTENT_NAMES.has(flag.typed)) flag.name = this.action.spec.text?.rest;
    const value = this.readValue(flag);
    if (flag.name && value && !found.flags.has(flag.name)) {
      found.flags.set(flag.name, keepingQuotes(value, flagSpecOf(this.action.spec, flag.name)));
      found.guessed ||= flag.certainty === 'guess';
      found.respelled ||= flag.certainty === 'respelled';
      return;
    }
    found.ignored.push(flag.typed);
    found.cutOff ||= Boolean(flag.name) && !value;
    const origin = originOfFlag(flag.typed);
    if (!flag.name && value && (value.quotes || origin !== 'other flag')) {
      this.candidates.push({ value, origin });
    }
  }

  private readValue(flag: Flag): Value | undefined {
    const { action, cursor, flagValues } = this;
    if (flag.name) {
      const isLiteral = flagSpecOf(action.spec, flag.name).literal;
      return isLiteral ? this.literals?.take() : flagValues.readDeclared(flag, flag.name);
    }
    const invented = flagValues.readInvented(flag);
    if (invented && !invented.namesText && (!invented.isSettled || this.candidates.length > 0)) {
      this.afterInvented = skipSpaces(cursor.source, cursor.at);
    }
    return invented?.value;
  }

  /** `--id 3` gives the key, which comes first wherever it was typed. */
  private readKey(flag: Flag): boolean {
    const { cursor, found } = this;
    const namesKey = this.kind === 'keyed' && !flag.name && KEY_NAMES.has(flag.typed.toLowerCase());
    const hasKey = this.hasKeyFlag || found.values[1]?.quotes !== undefined;
    if (!namesKey || hasKey || this.flagValues.moveToValue(flag) === undefined) return false;
    const text = found.values.length > 0 ? [found.values.reduce((a, b) => joinValues(a, b))] : [];
    found.values = [cursor.takeQuoted() ?? cursor.takeToken(), ...text];
    found.ignored.push(flag.typed);
    this.hasKeyFlag = true;
    return true;
  }

  takeWords({ anyFlag = false } = {}): Value {
    const words = bareValue(this.takeUnquoted(anyFlag));
    this.endOfWords = this.cursor.at;
    return words;
  }

  private takeUnquoted(anyFlag = false): string {
    const { action, cursor, bounds } = this;
    return cursor.takeUpTo(endOfUnquoted(action, cursor.source, cursor.at, bounds, anyFlag));
  }
}
