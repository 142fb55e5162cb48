const ONE_WORD = /^\w(?:[\w./:-]*\w)?$/;
/** Such as `<name>` or `TODO`. Outside triple quotes, the interpreter would ask for it to be filled in. */
const LIKE_A_PLACEHOLDER = /[<[{]|^@?(?:[A-Z]+|\w*_\w*|[.…]+)$/;
const LIKE_A_PROMPT = /^(?:your|insert) .* here\.?$/i;

/** Makes any text one argument of a hint, on one line, that is read back exactly. */
export function quote(text: string): string {
  const mark = LIKE_A_PLACEHOLDER.test(text) || LIKE_A_PROMPT.test(text) ? '"""' : '"';
  return mark + text.replace(/["\\]|\$(?=[A-Za-z_{])/g, '\\$&').replaceAll('\n', '\\n') + mark;
}

/** The same for an id or URL, which mostly needs no quotes. */
export function quoteWord(word: string): string {
  return ONE_WORD.test(word) ? word : quote(word);
}
