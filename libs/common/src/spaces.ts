/** Turns each run of white space into one space, and trims the ends. Unlike `oneLine`, it never shortens the text. */
export function collapseSpaces(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
