import { formatSize } from '@world/common';
import { type HttpFailure, retryAfterMs } from '@world/http';
import { STATUS_CODES } from 'node:http';
import { WebError } from '../web-error';
import type { Download } from './download.types';

/** As much as Chrome takes. */
export const MAX_HEADER_BYTES = 256 * 1024;
const TRANSIENT_STATUSES = [429, 502, 503, 504];

const MEANINGS: Record<number, string> = {
  401: 'The page needs a login.',
  403: 'The site does not let this reader in.',
  404: 'There is no page at that address.',
  429: 'The site limits how often it may be asked.',
};

export function statusFailure(answer: Download, status: number, headers?: HttpFailure['headers']): WebError {
  const statusLine = `${new URL(answer.url).host} answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const error = new WebError(`${statusLine}. ${MEANINGS[status] ?? ''}`.trim(), {
    transient: TRANSIENT_STATUSES.includes(status),
    retryAfterMs: retryAfterMs(headers),
  });
  return Object.assign(error, { answer });
}

export function brokenConnection({ host }: URL): WebError {
  return new WebError(`The connection to ${host} broke before the answer was complete.`, { transient: true });
}

export function connectionFailure(url: URL, error: unknown): WebError {
  const { host } = url;
  const { code = 'no answer' } = error as NodeJS.ErrnoException;
  if (code === 'ECONNRESET' || code === 'Z_BUF_ERROR') return brokenConnection(url);
  if (code === 'ECONNREFUSED') return new WebError(`Could not reach ${host}: it refused the connection.`);
  if (code === 'HPE_HEADER_OVERFLOW') {
    return new WebError(
      `The headers from ${host} are too large: the limit is ${formatSize(MAX_HEADER_BYTES)}.`,
    );
  }
  if (/CERT|SSL|TLS|SIGNATURE|EPROTO/.test(code)) {
    return new WebError(`Could not make a secure https connection to ${host} (${code}).`);
  }
  return new WebError(`Could not fetch from ${host} (${code}).`);
}
