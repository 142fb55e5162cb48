import { decodeUnicode, MB, withDeadline } from '@world/common';
import type { Readable } from 'node:stream';
import { networkError, tooLargeError, type Vendor, vendorError } from './vendor-faults';

/** The largest reply, unless a request sets its own limit. */
export const MAX_REPLY_BYTES = 32 * MB;

export interface VendorRequest {
  /** Default: `GET`. */
  method?: 'GET' | 'POST' | 'DELETE';
  url: string;
  /** Added to the URL, without those that are undefined. */
  query?: Record<string, string | undefined>;
  headers?: Record<string, string>;
  /** A `FormData` or a `Buffer` is sent as such, and anything else as JSON. */
  body?: object;
  /** For the whole exchange. Without it, only the signal ends the wait. */
  timeoutMs?: number;
  /** Counted after decompression. */
  maxBytes?: number;
  /** For a caller that wants only the status: the reply's body is not read, and is given as empty. */
  skipsBody?: boolean;
  signal?: AbortSignal;
}

export interface VendorReply {
  status: number;
  /** With names in lower case. */
  headers: Record<string, unknown>;
  body: string;
}

/**
 * Sends one request, never retried or redirected, to a service that the operator chose, so no address guard applies.
 * Any status is a reply. If no whole reply comes, it rejects with a `VendorError` or the signal's reason.
 */
export async function callVendor(vendor: Vendor, request: VendorRequest): Promise<VendorReply> {
  const { method, url, query, headers, body, timeoutMs = Infinity, maxBytes = MAX_REPLY_BYTES } = request;
  const { client } = await import('./axios-client.js');
  const late = () => vendorError(vendor, 'timeout');
  return withDeadline({ timeoutMs, late, signal: request.signal }, async ({ signal }) => {
    const reply = await client
      .request<Buffer | Readable>({
        method,
        url,
        params: query,
        headers,
        data: body,
        ...(request.skipsBody ? { responseType: 'stream' } : { maxContentLength: maxBytes }),
        signal,
      })
      .catch((error: Error) => {
        const isTooLarge = error.message.startsWith('maxContentLength');
        throw isTooLarge ? tooLargeError(vendor, maxBytes) : networkError(vendor, error);
      });
    const { status, data } = reply;
    if (!Buffer.isBuffer(data)) data.destroy();
    return { status, headers: reply.headers, body: Buffer.isBuffer(data) ? decodeUnicode(data) : '' };
  });
}
