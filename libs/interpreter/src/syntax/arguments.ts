import type { TextKind } from '@world/sdk';
import { endOfLine, glimpse, isEndOfLine, matchAt, skipSpaces, trim, wordSet } from '../characters';
import type { Action } from '../names/catalogue';
import { endOfBrackets } from './brackets';
import { type Flag, flagAt } from './flags';
import { readQuoted, startsWithQuote } from './quotes';
import { endOfUnquoted } from './unquoted';
import { bareValue, literalValue, quotedValue, type Value } from './value';

/** All that follows a command's name. */
export interface Arguments {
  /** The text: one value, or a key and a value. */
  values: Value[];
  flags: Map<string, Value>;
  /** The names of flags that were dropped. */
  ignored: string[];
  /** Words that belong to nothing, such as a redirection. */
  stray: string;
  /** A comment at the end of the line. */
  remark: string;
  /** The words after a closing quote, where the quotes were taken for part of the text. */
  afterQuotes?: string;
  wantsHelp?: boolean;
  cutOff?: boolean;
  guessed?: boolean;
  respelled?: boolean;
  end: number;
}

const TOKEN = /(?:[^\s&;\u200b]|&(?!&)|;(?!\s|$))+/y;
const LINK = /\[[^\]\n]{0,300}\]\((\S+)\)(?=[\s.]|$)|<(\w+:\/\/[^\s>]+)>/y;
const COMMENT = /(?:#|\/\/)\s|<!--|[-–—]\s|\(/y;
const CONTINUATION = /\\\r?\n|\n(?=[^\S\n]*--\p{L})/uy;
const QUOTE_BELOW = /\n(?=[^\S\n]*["“])/y;
const OPERATOR = /&&|;|[>|]|#\s/y;
const IDENTIFIER = /^(?:[@#]?\d+|@\w+|\w+:\/\/\S+)$/;
/** What models call the text when they pass it as a flag. */
export const TEXT_NAMES = wordSet(`
  text content message body query q question prompt url id note tweet status user username handle words name
  value tweet_id post_id note_id draft_id input
`);
const MOST_PARTS = 60;

/** Reads the text and flags of one command, up to the end of its line or to the command after it. */
export class ArgumentReader {
  private readonly found: Arguments = {
    values: [],
    flags: new Map(),
    ignored: [],
    stray: '',
    remark: '',
    end: 0,
  };
  /** Values of invented flags that may be the text, as in `--query "tides"`. */
  private readonly spare: Value[] = [];
  private readonly kind?: TextKind;

  constructor(
    private readonly action: Action,
    private readonly source: string,
    private at: number,
    private readonly startsCommand: (at: number) => boolean,
  ) {
    this.kind = action.spec.text && (action.spec.text.kind ?? 'prose');
  }

  read(): Arguments {
    const { found } = this;
    for (let parts = 0; this.hasMore(); parts++) {
      const flag = flagAt(this.action, this.source, this.at);
      if (parts > MOST_PARTS || (found.stray && !flag?.isHelp && parts > 4))
        found.stray += this.takeUpTo(endOfLine(this.source, this.at));
      else if (flag && (flag.name || flag.isHelp || this.kind !== 'unparsed')) this.readFlag(flag);
      else if (this.wantsText() && !this.skipsText()) found.values.push(this.readText());
      else if (matchAt(COMMENT, this.source, this.at))
        found.remark = this.takeUpTo(endOfLine(this.source, this.at));
      else found.stray = trim(`${found.stray} ${this.takeUnquoted()}`.replace(/^ [.,;]$/, ''));
    }
    while (this.wantsText() && this.spare.length > 0) found.values.push(this.spare.shift()!);
    found.end = this.at;
    return found;
  }

  private hasMore(): boolean {
    for (;;) {
      this.at = skipSpaces(this.source, this.at);
      const needsText = this.wantsText() && !this.action.spec.text?.optional;
      const continuation =
        matchAt(CONTINUATION, this.source, this.at) ??
        (needsText && matchAt(QUOTE_BELOW, this.source, this.at));
      if (!continuation) break;
      this.at += continuation[0].length;
    }
    const isSemicolon = this.source[this.at] === ';' && this.startsCommand(this.at + 1);
    return !isEndOfLine(this.source, this.at) && !this.source.startsWith('&&', this.at) && !isSemicolon;
  }

  private wantsText(): boolean {
    return this.found.values.length < (this.kind === 'keyed' ? 2 : this.kind ? 1 : 0);
  }

  /** `exo notes | head`, `exo notes # all of them`: optional text does not begin with an operator. */
  private skipsText(): boolean {
    const isOptional = Boolean(this.action.spec.text?.optional) && this.kind !== 'unparsed';
    return (
      isOptional &&
      (matchAt(OPERATOR, this.source, this.at) ?? matchAt(COMMENT, this.source, this.at)) !== null
    );
  }

  private readText(): Value {
    const isKey = this.kind === 'keyed' && this.found.values.length === 0;
    if (isKey) return this.takeQuoted() ?? this.takeKey();
    if (this.kind === 'word' || this.kind === 'url')
      return this.takeQuoted() ?? this.takeLink() ?? this.takeToken();

    const start = this.at;
    const quoted = readQuoted(this.source, start);
    const isFollowed = this.kind === 'unparsed' && quoted && /^-/.test(glimpse(this.source, quoted.end));
    if (quoted && quoted.closed !== 'early' && !isFollowed) return this.takeQuoted()!;
    const text = this.takeUnquoted();
    if (quoted && this.kind !== 'unparsed')
      this.found.afterQuotes = trim(this.source.slice(quoted.end, this.at));
    return bareValue(text);
  }

  private readFlag(flag: Flag): void {
    const { found } = this;
    this.at = flag.end;
    if (flag.isHelp) {
      found.wantsHelp = true;
      return;
    }
    const value = flag.name ? this.readDeclaredValue(flag, flag.name) : this.readInventedValue(flag);
    if (flag.name && value && !found.flags.has(flag.name)) {
      found.flags.set(flag.name, value);
      found.guessed ||= flag.certainty === 'guess';
      found.respelled ||= flag.certainty === 'respelled';
      return;
    }
    found.ignored.push(flag.typed);
    found.cutOff ||= Boolean(flag.name) && !value;
    if (!flag.name && value && (value.quotes || TEXT_NAMES.has(flag.typed))) this.spare.push(value);
  }

  private readDeclaredValue(flag: Flag, name: string): Value | undefined {
    const { text, flags } = this.action.spec;
    const type = flags?.[name]?.type ?? 'string';
    const token = this.peekValue(flag);
    if (type === 'boolean' && !flag.joined && token !== 'true' && token !== 'false')
      return literalValue('true');
    if (token === undefined) return undefined;
    if (type === 'json' && /^[[{]/.test(token)) {
      const end = endOfBrackets(this.source, this.at);
      this.found.cutOff ||= end === undefined;
      return bareValue(this.takeUpTo(end ?? this.source.length));
    }
    const textMayFollow = this.wantsText() && !text?.optional && text?.flag !== name;
    const isOneWord = type !== 'string' || textMayFollow || IDENTIFIER.test(token) || flags?.[name]?.choices;
    return this.takeQuoted() ?? (isOneWord ? this.takeToken() : bareValue(this.takeUnquoted()));
  }

  /** Nothing says whether an invented flag has a value, so it takes one only where that cannot be the text. */
  private readInventedValue(flag: Flag): Value | undefined {
    const token = this.peekValue(flag);
    if (token === undefined) return undefined;
    const next = skipSpaces(this.source, this.at + token.length);
    const isValue =
      flag.joined || !this.wantsText() || /^\d+$/.test(token) || startsWithQuote(this.source, next);
    return this.takeQuoted() ?? (isValue ? this.takeToken() : undefined);
  }

  /** Moves to where a flag's value would be, and gives its first word. */
  private peekValue({ joined }: Flag): string | undefined {
    const start = skipSpaces(this.source, this.at);
    const isAttached = joined && start === this.at;
    this.at = this.source.startsWith('= ', start) ? skipSpaces(this.source, start + 1) : start;
    const isOther = flagAt(this.action, this.source, this.at) ?? matchAt(OPERATOR, this.source, this.at);
    return isOther && !isAttached ? undefined : matchAt(TOKEN, this.source, this.at)?.[0];
  }

  private takeQuoted(): Value | undefined {
    const quoted = readQuoted(this.source, this.at);
    if (!quoted) return undefined;
    this.at = quoted.end;
    this.found.cutOff ||= quoted.closed === 'never';
    return quotedValue(quoted);
  }

  /** The `12` of `12: text`, or the `NAME` of `NAME=value`. */
  private takeKey(): Value {
    const key = matchAt(/(\w+)(?:=|:(?=\s)| = )/y, this.source, this.at);
    if (!key) return this.takeToken();
    this.at += key[0].length;
    return literalValue(key[1]!);
  }

  private takeLink(): Value | undefined {
    const link = matchAt(LINK, this.source, this.at);
    if (!link) return undefined;
    this.at += link[0].length;
    return bareValue(link[1] ?? link[2]!);
  }

  private takeToken(): Value {
    const token = this.takeUpTo(this.at + (matchAt(TOKEN, this.source, this.at)?.[0].length ?? 1));
    // The full stop after an id ends a sentence.
    return bareValue(/^\d+\.$/.test(token) ? token.slice(0, -1) : token);
  }

  private takeUnquoted(): string {
    return this.takeUpTo(endOfUnquoted(this.action, this.source, this.at, this.startsCommand));
  }

  private takeUpTo(end: number): string {
    const text = trim(this.source.slice(this.at, end));
    this.at = end;
    return text;
  }
}
