import { HIDDEN, passwordRedactor } from '@world/common';

/** The most passwords to remember of those that pages put in their own fields. */
const MAX_FOUND = 50;
const QUERY_VALUE = /([?&#][^?&#=\s]*=)([^&#\s"]+)/g;
/** A form is sent in the encoding of its page. */
const ENCODINGS = [
  ...['utf-8', 'shift_jis', 'euc-jp', 'gb18030', 'big5', 'euc-kr', 'koi8-r', 'iso-8859-2', 'iso-8859-15'],
  ...[874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258].map((page) => `windows-${page}`),
];

/** The values that password fields have held in one tab. */
export class Passwords {
  private readonly filled = new Set<string>();
  private readonly found = new Set<string>();
  /** While keys are pressed in a password field, each value replaces the one before. */
  private typing?: { value?: string };
  private hider?: (text: string) => string;

  addFilled(value: string): void {
    this.filled.add(value);
    this.hider = undefined;
  }

  addFound(value: string): void {
    if (this.filled.has(value) || this.found.has(value) || value === this.typing?.value) return;
    if (this.typing) this.typing.value = value;
    else this.found.add(value);
    if (this.found.size > MAX_FOUND) this.found.delete([...this.found][0]!);
    this.hider = undefined;
  }

  /** Says whether the next action edits a password by one key. If not, what was typed is whole. */
  setTyping(isTyping: boolean): void {
    if (!isTyping && this.typing?.value) this.addFilled(this.typing.value);
    this.typing = isTyping ? (this.typing ?? {}) : undefined;
  }

  hide(text: string): string {
    this.hider ??= hiderOf([...this.filled, ...this.found, this.typing?.value ?? ''].filter(Boolean));
    return this.hider(text);
  }
}

/** One that is too short for the redactor is still hidden as the value in a query. */
function hiderOf(passwords: string[]): (text: string) => string {
  if (passwords.length === 0) return (text) => text;
  const redactor = passwordRedactor(passwords);
  const whole = new Set(passwords);
  const encodings = passwords.some((password) => /\P{ASCII}/u.test(password)) ? ENCODINGS : ['utf-8'];
  const isPassword = (value: string) => readingsOf(value, encodings).some((text) => whole.has(text));
  return (text) =>
    redactor
      .hide(text)
      .replace(QUERY_VALUE, (pair, name: string, value: string) =>
        isPassword(value) ? name + HIDDEN : pair,
      );
}

/** What a value in a query may stand for. A character that the encoding lacks is sent as `&#937;`. */
function readingsOf(value: string, encodings: string[]): string[] {
  if (!value.includes('%')) return [value.replaceAll('+', ' ')];
  const bytes = Buffer.from(
    value
      .replaceAll('+', ' ')
      .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    'latin1',
  );
  return encodings
    .map((encoding) => new TextDecoder(encoding).decode(bytes))
    .flatMap((text) => [
      text,
      text.replace(/&#(\d{1,6});/g, (_, code) => String.fromCodePoint(Number(code))),
    ]);
}
