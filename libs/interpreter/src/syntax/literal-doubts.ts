/** Signs that what stands in the place of literal text is not that text, or not only that. */

export const SENTENCE = /^\p{Lu}[\p{L}'’]*,? .*[.:!?]$|^\p{Lu}\p{Ll}+[.!]$/u;
/** Bash's way to give a program a text of several lines. */
export const CAT_HEREDOC = /^\$\(cat <</;

/** A fence, a sign, or quotes of a kind that is not read here: `<<<`, `$'…'`, backticks and foreign marks. */
const OTHER_SYNTAX = /^(?:```|~~~|<<|>|\$['"]|\\"|[`‘«„].*[`’»“”]$|-$)/;
const ANNOUNCES_TEXT =
  /^(?:(?:with|containing)\b.*(?:["'`“:]|\b(?:contents?|text)\b)|(?:contents?|text|body)[=:]|[=:] )/;
const LABEL = /^(?:contents?|text|body):\r?\n/i;
const ENDS_IN_FLAG = /\s--\p{L}[\w-]*(?:[= ]\S+)?$/u;
const ADDRESSES_READER = /^(?:This|That|Now|Next|Then|I|Let|Once|After|Done|Please)\b/;
const OPENS_DOCUMENT = /^(?:#+ |[-*] |\p{Lu}\p{Ll}*[ ,])/u;

/** For unquoted text on the command's own line. */
export function mayBeSyntax(line: string): boolean {
  const [start, end] = [line.slice(0, 400), line.slice(-400)];
  return OTHER_SYNTAX.test(start) || ANNOUNCES_TEXT.test(start) || ENDS_IN_FLAG.test(end);
}

/** For lines that nothing encloses. A document may end in any sentence but one that speaks to the reader. */
export function mayHoldRemark(text: string): boolean {
  if (LABEL.test(text)) return true;
  const [, paragraph = ''] = /\n\r?\n([^\n]+)$/.exec(text.trimEnd().slice(-400)) ?? [];
  return SENTENCE.test(paragraph) && (ADDRESSES_READER.test(paragraph) || !OPENS_DOCUMENT.test(text));
}
