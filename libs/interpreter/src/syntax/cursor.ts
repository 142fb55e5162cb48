import { endOfLine, matchAt, skipSpaces, trim } from '../characters';
import { endOfBrackets } from './brackets';
import { HEREDOC, readHeredoc } from './heredoc';
import { readQuoted } from './quotes';
import { bareValue, literalValue, quotedValue, type Value } from './value';

const TOKEN = /(?:[^\s&;\u200b]|&(?!&)|;(?!\s|$))+/y;
const QUOTED_WORD =
  /(?:"""((?:[^"\\\n]|\\.){1,4096})"""|"((?:[^"\\\n]|\\.){0,4096})"|'([^'\n]{0,4096})')(?=[\s;|]|&&|$)/y;
const KEY = /(\w+)(?:=|:(?=\s)| = )/y;
const LINK = /\[[^\]\n]{0,300}\]\((\S+)\)(?=[\s.]|$)|<(\w+:\/\/[^\s>]+)>/y;
const LONE_HEREDOC = new RegExp(String.raw`${HEREDOC.source}[^\S\n]*(?=\n)`, 'y');
/** Quotes that are still escaped, as they were in some JSON. */
const ESCAPED_QUOTES = /\\"([^"\n]*)\\"(?=\r?\n|$| --)/y;

/** A place in a text, with a way to take each shape of value. A `take` that finds nothing does not move. */
export class Cursor {
  /** A quote or bracket was never closed. */
  cutOff = false;

  constructor(
    readonly source: string,
    public at: number,
  ) {}

  sees(pattern: RegExp): boolean {
    return matchAt(pattern, this.source, this.at) !== null;
  }

  skipSpaces(): void {
    this.at = skipSpaces(this.source, this.at);
  }

  peekToken(): string | undefined {
    return matchAt(TOKEN, this.source, this.at)?.[0];
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const match = matchAt(pattern, this.source, this.at);
    this.at += match?.[0].length ?? 0;
    return match;
  }

  takeUpTo(end: number): string {
    const text = trim(this.source.slice(this.at, end));
    this.at = end;
    return text;
  }

  takeLine(): string {
    return this.takeUpTo(endOfLine(this.source, this.at));
  }

  takeToken(): Value {
    const token = this.takeUpTo(this.at + (this.peekToken()?.length ?? 1));
    // The full stop after an id ends a sentence.
    return bareValue(/^\d+\.$/.test(token) ? token.slice(0, -1) : token);
  }

  takeQuoted(quoted = readQuoted(this.source, this.at)): Value | undefined {
    if (!quoted) {
      const raw = this.take(ESCAPED_QUOTES)?.[1];
      return raw === undefined ? undefined : quotedValue({ raw, style: 'double' });
    }
    this.at = quoted.end;
    if (quoted.closed !== 'never') return quotedValue(quoted);
    this.cutOff = true;
    return quotedValue({ ...quoted, raw: quoted.raw.trimEnd() });
  }

  /** A word such as a path, whose quotes close at the first mark whatever follows them. */
  takeQuotedWord(): Value | undefined {
    const [, triple, double, single] = this.take(QUOTED_WORD) ?? [];
    if (single !== undefined) return literalValue(single, 'single');
    const raw = triple ?? double;
    return raw === undefined ? undefined : quotedValue({ raw, style: triple ? 'triple' : 'double' });
  }

  /** The body of a heredoc, as it stands. */
  takeHeredoc(): Value | undefined {
    const opener = this.take(LONE_HEREDOC);
    if (!opener) return undefined;
    const { body, end, closed } = readHeredoc(this.source, this.at, opener);
    this.at = end;
    this.cutOff ||= !closed;
    return literalValue(body, 'single');
  }

  /** The `12` of `12: text`, or the `NAME` of `NAME=value`. */
  takeKey(): Value | undefined {
    const key = this.take(KEY)?.[1];
    return key === undefined ? undefined : literalValue(key);
  }

  /** The address in `[words](address)` or `<address>`. */
  takeLink(): Value | undefined {
    const link = this.take(LINK);
    return link ? bareValue(link[1] ?? link[2]!) : undefined;
  }

  takeBrackets(): Value {
    const end = endOfBrackets(this.source, this.at);
    this.cutOff ||= end === undefined;
    return bareValue(this.takeUpTo(end ?? this.source.length));
  }
}
