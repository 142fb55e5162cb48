import { within } from '@world/common';
import { MAX_REPLY_BYTES } from '@world/http';
import { Agent, type Dispatcher, errors } from 'undici';
import { ConnectionFailure } from './failures';
import { HostResponse } from './host-response';

const agent = new Agent({
  connectTimeout: 30_000,
  // The SDK's timeout covers the wait for the headers.
  headersTimeout: 0,
  keepAliveTimeout: 30_000,
  keepAliveMaxTimeout: 30_000,
  maxResponseSize: MAX_REPLY_BYTES,
});

/**
 * The SDKs' `fetch`, on undici's plain requests. Node's own costs twice the CPU, refuses some ports, gives up after
 * 300 s, and follows redirects.
 */
export function createFetch(silenceMs: number): typeof fetch {
  return async (address, init) => {
    const { origin, pathname, search } = new URL(address);
    const { method, headers, body, signal } = init as Dispatcher.RequestOptions & { signal: AbortSignal };
    const path = pathname + search;
    const sending = agent.request({ origin, path, method, headers, body, signal, bodyTimeout: silenceMs });
    // undici heeds a signal only once it is connected.
    const reply = await within(Infinity, sending, signal).catch((error: unknown) => {
      throw new ConnectionFailure(error);
    });
    if (!reply) throw new errors.RequestAbortedError();
    return new HostResponse(reply) as unknown as Response;
  };
}
