import { readLooseJson } from '@world/common';
import { peekLine, skipSpaces } from '../characters';
import type { Action } from '../names/catalogue';
import type { Cursor } from './cursor';
import { flagSpecOf } from './flag-values';
import { type Flag, flagAt } from './flags';
import { startsWithQuote } from './quotes';
import { OPERATOR, startsSign } from './signs';
import type { TextReader } from './text-reader';
import { originOfFlag, SWITCHES } from './text-sources';
import { bareValue, literalValue, type Value } from './value';

const IDENTIFIER = /^(?:[@#]?\d+|@\w+|\w+:\/\/\S+)$/;
const PART_THEN_WORD = /(?:[@#]?\d+|@\w+|"[^"\n]{1,200}") +"?[\p{L}\p{N}]/uy;
const WORDS_BEFORE_ADDRESS = /[^\s|>;&]+(?: (?!--)[^\s|>;&]+){0,40}?(?= +["<]?https?:\/\/)/y;

interface InventedValue {
  value?: Value;
  /** The flag's name is one that models give to the text, such as `--query`. */
  namesText: boolean;
  /** The words after the value cannot be more of it. */
  isSettled: boolean;
}

/** Decides how much of what follows a flag is its value. */
export class FlagValueReader {
  constructor(
    private readonly action: Action,
    private readonly cursor: Cursor,
    private readonly text: TextReader,
  ) {}

  readDeclared(flag: Flag, name: string): Value | undefined {
    const { text, flags = {} } = this.action.spec;
    const { type = 'string', choices, also, phrase } = flagSpecOf(this.action.spec, name);
    const token = this.moveToValue(flag);
    const isSwitch =
      type === 'boolean'
        ? token !== 'true' && token !== 'false' && !(also && token === 'null')
        : token === undefined && !Object.hasOwn(flags, name);
    if (isSwitch && !flag.joined) return literalValue('true');
    if (token === undefined) return phrase ? literalValue('') : undefined;
    const words = phrase && this.takePhrase();
    if (words) return words;
    const mayBeJson =
      also === 'json' && readLooseJson(this.cursor.source, this.cursor.at)?.value !== undefined;
    if (mayBeJson || (type === 'json' && /^[[{]/.test(token))) return this.cursor.takeBrackets();
    const textMayFollow = this.text.needsText() && text?.flag !== name;
    const isOneWord = type !== 'string' || choices !== undefined || textMayFollow || IDENTIFIER.test(token);
    return (
      this.cursor.takeQuoted() ??
      (isOneWord || this.endsAtSign(token) ? this.cursor.takeToken() : this.text.takeWords())
    );
  }

  /** Such as `404 page` or `"tide table" winter`, of which any other flag would take only the first part. */
  private takePhrase(): Value | undefined {
    const { cursor, text } = this;
    if (text.needsText()) {
      const words = !startsWithQuote(cursor.source, cursor.at) && cursor.take(WORDS_BEFORE_ADDRESS)?.[0];
      return words ? bareValue(words) : undefined;
    }
    return cursor.sees(PART_THEN_WORD) ? text.takeWords() : undefined;
  }

  /** Nothing says whether an invented flag has a value, so it takes one only where that cannot be the text. */
  readInvented(flag: Flag): InventedValue | undefined {
    const { cursor } = this;
    const name = flag.typed.toLowerCase();
    const token = this.moveToValue(flag);
    if (token === undefined || (SWITCHES.has(name) && !flag.joined && this.text.wantsText())) {
      return undefined;
    }
    const namesText =
      (this.text.kind === 'prose' || this.text.kind === 'keyed') && originOfFlag(name) !== 'other flag';
    const next = skipSpaces(cursor.source, cursor.at + token.length);
    const textFollows = startsWithQuote(cursor.source, next);
    const isValue = flag.joined || !this.text.wantsText() || textFollows || /^\d+$/.test(token);
    const value =
      cursor.takeQuoted() ??
      (isValue ? cursor.takeToken() : namesText ? this.text.takeWords({ anyFlag: true }) : undefined);
    // After `--limit 5`, several words are a text, and one may be a unit.
    const isSettled =
      flag.joined || value?.quotes || (value && /^\S+ +[^\s-]/.test(peekLine(cursor.source, next)));
    return { value, namesText, isSettled: Boolean(isSettled) };
  }

  /** Gives the first word of a flag's value, if one follows. */
  moveToValue({ joined, end }: Flag): string | undefined {
    const { cursor } = this;
    cursor.skipSpaces();
    if (joined && cursor.at === end) return cursor.peekToken();
    cursor.take(/= +/y);
    return flagAt(this.action, cursor.source, cursor.at) || cursor.sees(OPERATOR)
      ? undefined
      : cursor.peekToken();
  }

  /** `--lines 1-9 | wc`. Beside free text, a plain word may begin more free text, as in `--title tea > coffee`. */
  private endsAtSign(token: string): boolean {
    const { source, at } = this.cursor;
    const next = skipSpaces(source, at + token.length);
    if (this.text.kind === 'word' || this.text.kind === 'url') return startsSign(source, next);
    return /\w[./]\w/.test(token) && this.text.isPlainSign(next);
  }
}
