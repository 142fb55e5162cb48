import type { Limits } from '../limits';
import type { Extraction } from './extraction';

/** The text of a file such as a PDF, as it is read from the web. Fails with a `WebError`, or the signal's reason. */
export async function extractDocument(
  bytes: Uint8Array,
  limits: Pick<Limits, 'account' | 'signal'>,
): Promise<Extraction> {
  const { parserPool } = await import('./parser-pool.js');
  const resource = { url: 'about:blank', contentType: 'application/octet-stream', bytes };
  return parserPool.extract(resource, limits);
}
