/** Deeper than any real value, and shallow enough to print again without running out of stack. */
const MOST_DEPTH = 100;

/** Where the JSON object or array that opens at `at` ends, if it does. */
export function endOfBrackets(source: string, at: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let index = at; index < source.length && depth <= MOST_DEPTH; index++) {
    const character = source.charAt(index);
    if (inString && character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if ('[{'.includes(character)) depth++;
    else if (']}'.includes(character) && --depth === 0) return index + 1;
  }
  return undefined;
}
