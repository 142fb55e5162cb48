import { aside, type CommandInput, outside, type Result } from '@world/sdk';
import { type Extraction, findPassages, LONGEST_QUERY } from '@world/web';
import { SOURCE } from './screen';

/**
 * The passages of a document that best match `--find`, for when no one line holds all of its words, as when a PDF
 * breaks a sentence over two. Nothing if none matches, or if `--lines` narrows the search.
 */
export async function nearestPassages(
  path: string,
  document: Extraction,
  { find, lines }: CommandInput['flags'],
  signal: AbortSignal,
): Promise<Result | undefined> {
  if (!find || lines || find.length > LONGEST_QUERY) return undefined;
  const placeOf = ({ start }: { start: number }) => `line ${lineAt(document.text, start)}`;
  const { text } = await findPassages(document, find, { placeOf, signal });
  if (!text) return undefined;
  return {
    output: [
      aside(`No line of ${path} holds all of those words. These passages come nearest:`),
      outside(SOURCE, text),
    ],
    abridged: true,
  };
}

/** A passage may open with empty lines, which are not shown. */
function lineAt(text: string, offset: number): number {
  while (text[offset] === '\n') offset++;
  let number = 1;
  for (let at = -1; (at = text.indexOf('\n', at + 1)) >= 0 && at < offset;) number++;
  return number;
}
