/** Control characters, and the invisible tag characters that can spell out a hidden message. */
const UNPRINTABLE = /[^\P{Cc}\t\n\r]|[\u{e0000}-\u{e007f}]/gu;

/** Text as it is shown, with one kind of line ending. Offsets must be counted after this. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, '').replace(/\r\n?/g, '\n');
}
