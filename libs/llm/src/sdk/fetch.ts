import { decodeUnicode, within } from '@world/common';
import { MAX_REPLY_BYTES } from '@world/http';
import { Agent, type Dispatcher, errors } from 'undici';
import { ConnectionFailure } from './failures';

/** How long a stream may stay open after its last event, so that its connection can be used again. */
const LINGER_MS = 1000;
const DONE = /[\r\n]data: ?\[DONE\]/;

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

/** The part of a `Response` that the SDKs use. Its body is no web stream, since those are costly to make. */
class HostResponse {
  readonly status: number;
  readonly ok: boolean;
  readonly headers: Map<string, string>;
  readonly body = this.events();
  /** The stream ended with `[DONE]`, which the SDK does not pass on. */
  isDone = false;

  constructor(private readonly reply: Dispatcher.ResponseData) {
    this.status = reply.statusCode;
    this.ok = reply.statusCode < 300;
    this.headers = new Map(Object.entries(reply.headers).map(([name, value]) => [name, String(value)]));
  }

  async text(): Promise<string> {
    try {
      return decodeUnicode(await this.reply.body.bytes());
    } catch (error) {
      throw new ConnectionFailure(error);
    }
  }

  /** Some hosts keep a stream open after `[DONE]`, and some leave out the blank line after their last event. */
  private async *events(): AsyncGenerator<Buffer | string> {
    const { body } = this.reply;
    let tail = '\n';
    try {
      for await (const chunk of body.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        yield chunk;
        tail = tail.slice(-16) + chunk.toString('latin1');
        if ((this.isDone = DONE.test(tail))) break;
      }
      yield '\n\n';
    } catch (error) {
      throw new ConnectionFailure(error);
    } finally {
      if (!body.closed)
        {void within(LINGER_MS, body.dump({ limit: MAX_REPLY_BYTES })).then(() => body.destroy());}
    }
  }
}
