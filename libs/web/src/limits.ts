import { MB } from '@world/common';
import { WebError } from './web-error';

/** The bounds of one download, rendering or search. */
export interface Limits {
  timeoutMs: number;
  maxBytes: number;
  /** Asks for a text file exactly as it is. It needs no parsing, so it may be this large. */
  maxExactBytes?: number;
  signal?: AbortSignal;
  /** Whose work this is. Parser threads and name look-ups are shared fairly between accounts. */
  account?: string;
}

export function tooLarge(maxBytes: number): WebError {
  const megabytes = Number((maxBytes / MB).toPrecision(3));
  return new WebError(`The download is too large: the limit is ${megabytes} MB.`, {}, 'too_large');
}
