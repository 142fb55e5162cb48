import { within } from '@world/common';
import type { Limits } from './limits';
import type { WebError } from './web-error';

const PARSING_MS = 5000;

/** The start of what a server sent with its error, as text. Gives nothing if none of it can be read soon. */
export async function errorBodyOf(
  { answer }: WebError,
  { account, signal }: Pick<Limits, 'account' | 'signal'>,
): Promise<string | undefined> {
  if (!answer?.bytes.length) return undefined;
  const { parserPool } = await import('./extract/parser-pool.js');
  const giveUp = new AbortController();
  // The status is the failure to report, whatever is wrong with the body.
  const parsing = parserPool.extract(answer, { account, signal: giveUp.signal }).catch(() => undefined);
  const extraction = await within(PARSING_MS, parsing, signal);
  giveUp.abort();
  return extraction?.text.trim() || undefined;
}
