import type { Line } from './lines';

const LONGEST_TERM = 400;
const MOST_TERMS_TOGETHER = 8;
const DESCRIPTION = /^\s*: /;
/** An item, a quotation, a piece of JSON, or the end of a sentence. */
const OTHER_LINE = /^(?:[-+*] |\d+\. |[>{}\]"])|^[-*_=\s]+$|[.:;,!。：；，！][*_"”')]{0,3}$/;
/** These stand alone like terms, but belong to the description around them. */
const BOX_TITLE =
  /^\W*(?:notes?|tip|warning|caution|important|see also|examples?|parameters|returns?|raises)\W*$/i;

/** Whether a line names what the lines below it describe, as a setting's name or a function's signature does. */
export function isTerm(lines: readonly Line[], index: number, words: string): boolean {
  const { text, isCode } = lines[index]!;
  if (isCode || words.length > LONGEST_TERM || DESCRIPTION.test(text) || BOX_TITLE.test(words)) return false;
  const below = lines.slice(index + 1, index + 1 + MOST_TERMS_TOGETHER).map((line) => line.text);
  const afterTerms = below.find((line) => !line.trim() || DESCRIPTION.test(line));
  if (afterTerms?.trim()) return true;

  // Outside a definition list, it is a short line that is no sentence, above a gap or an indented text.
  const [above, next] = [lines[index - 1]?.text ?? '', below[0] ?? ''];
  return !above.trim() && (!next.trim() || indentOf(next) > indentOf(text)) && !OTHER_LINE.test(words);
}

const indentOf = (text: string) => text.length - text.trimStart().length;
