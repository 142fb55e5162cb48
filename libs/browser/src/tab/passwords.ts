import { HIDDEN, Redactor } from '@world/common';

/** A shorter password would match ordinary words, so it is hidden only as the value in a query. */
const SHORTEST = 6;
/** Of those that pages put in their own fields. */
const MAX_FOUND = 50;
const QUERY_VALUE = /([?&#][^?&#=\s]*=)([^&#\s"]+)/g;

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

function hiderOf(passwords: string[]): (text: string) => string {
  if (passwords.length === 0) return (text) => text;
  const redactor = new Redactor(passwords, { shortest: SHORTEST, matchCase: true });
  const whole = new Set(passwords);
  const isPassword = (value: string) => whole.has(new URLSearchParams(`v=${value}`).get('v')!);
  return (text) =>
    redactor
      .hide(text)
      .replace(QUERY_VALUE, (pair, name: string, value: string) =>
        isPassword(value) ? name + HIDDEN : pair,
      );
}
