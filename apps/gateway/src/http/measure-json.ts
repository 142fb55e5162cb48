import { ApiError } from './api-error';

const DEEPEST = 128;
const MOST_VALUES = 500_000;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, OPEN_OBJECT, CLOSE_LIST, CLOSE_OBJECT] = Buffer.from('"\\,[{]}');

/**
 * Gives about how many values a JSON text holds, or refuses one that would be too costly to parse. `JSON.parse` cannot
 * be stopped, and two bytes of text can become an object of sixty.
 */
export function countValues(text: string): number {
  let [depth, values] = [0, 1];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) index = endOfString(text, index);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) {
      if (code !== COMMA && ++depth > DEEPEST) {
        throw new ApiError(
          400,
          'body_too_deep',
          `The request body is nested over the limit of ${DEEPEST} levels.`,
        );
      }
      if (++values > MOST_VALUES) {
        throw new ApiError(
          413,
          'body_too_large',
          'The request body is over the limit of 500,000 JSON values.',
        );
      }
    }
  }
  return values;
}

/** Nearly all of a history is strings, so they are skipped with `indexOf`. */
function endOfString(text: string, start: number): number {
  for (let end = start; (end = text.indexOf('"', end + 1)) >= 0;) {
    let backslashes = 0;
    while (text.charCodeAt(end - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}
