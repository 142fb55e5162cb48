import { collapseSpaces, shorten } from '@world/common';

/**
 * Control characters, glyphs of icon fonts, and invisible or bidirectional marks. Joiners affect spelling, so they
 * stay.
 */
const UNPRINTABLE = /[^\P{Cc}\s]|\p{Co}|[\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
const START_OF_MARK = /[[［](?=[\s\p{DI}\p{Cc}]*[eеｅ]\p{DI}*\p{Nd})/giu;

/** Makes a page's text safe to show: it hides secrets, and alters text that imitates a mark such as `[e5 button]`. */
export class Sanitizer {
  constructor(readonly hide: (text: string) => string) {}

  /** Keeps the spacing. */
  text(raw: string): string {
    const hidden = this.hide(raw);
    const printable = hidden.replace(UNPRINTABLE, '');
    return withoutMarks(printable === hidden ? hidden : this.hide(printable));
  }

  line(raw: string, length: number): string {
    return shorten(collapseSpaces(this.text(raw)), length);
  }

  quoted(raw: string, length: number): string {
    return JSON.stringify(this.line(raw, length));
  }

  /** A field's value, with its line breaks. */
  value(raw: string, length: number): string {
    const text = this.text(raw);
    return JSON.stringify(shorten(text, length)) + (text.length > length ? ' (cut)' : '');
  }
}

export const withoutMarks = (text: string) => text.replace(START_OF_MARK, '(');
