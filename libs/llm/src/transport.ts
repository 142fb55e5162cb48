import { networkError, type Vendor, vendorError } from '@world/http';
import { createParser } from 'eventsource-parser';
import { setMaxListeners } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';

// The vendors' SDKs spend about three times the CPU of node:http on a call, and a worker makes thousands at once.
const POOL = { keepAlive: true, maxFreeSockets: 8192, timeout: 30_000 };
const AGENTS = { http: new http.Agent(POOL), https: new https.Agent(POOL) };
const MAX_CHARACTERS = 32_000_000;
/** How long a stream may stay open after its last event, so that its connection can be used again. */
const LINGER_MS = 1000;

export interface Call {
  vendor: Vendor;
  url: URL;
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: object;
  silenceMs: number;
  signal?: AbortSignal;
  /** Gets the data of each server-sent event, and says whether it was the last. */
  onEvent?: (data: string) => boolean;
}

export interface Reply {
  status: number;
  headers: IncomingMessage['headers'];
  /** Absent if the reply was a stream of events, whether that ended well or broke. */
  body?: string;
}

/** One HTTP exchange with no retry or redirect. It rejects with a `VendorError`, the signal's reason, or what `onEvent` threw. */
export function send(call: Call): Promise<Reply> {
  const { vendor, url, signal } = call;
  return new Promise<Reply>((resolve, reject) => {
    signal?.throwIfAborted();
    const [client, agent] = url.protocol === 'https:' ? [https, AGENTS.https] : [http, AGENTS.http];
    const request = client.request(url, { agent, method: call.body ? 'POST' : 'GET', headers: call.headers });
    const fail = (error: Error) => {
      reject(error);
      request.destroy();
    };
    const abort = () => fail(signal?.reason as Error);

    // Many calls may share one signal, as the parts of a summary do.
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener('abort', abort);
    request
      .setTimeout(call.silenceMs, () => fail(vendorError(vendor, 'timeout')))
      .on('close', () => signal?.removeEventListener('abort', abort))
      .on('error', (error) => fail(networkError(vendor, error)))
      .on('response', (response) => void read(response, call).then(resolve, fail))
      .end(call.body && JSON.stringify(call.body));
  });
}

async function read(response: IncomingMessage, { vendor, onEvent }: Call): Promise<Reply> {
  const { statusCode: status = 0, headers } = response;
  if (onEvent && status === 200 && headers['content-type']?.includes('event-stream')) {
    await readEvents(response, vendor, onEvent);
    return { status, headers };
  }
  let body = '';
  await consume(response, vendor, (chunk) => {
    body += chunk;
    return false;
  });
  if (!response.complete && status < 300) throw vendorError(vendor, 'cut');
  return { status, headers, body: body.trim() };
}

async function readEvents(
  response: IncomingMessage,
  vendor: Vendor,
  onEvent: (data: string) => boolean,
): Promise<void> {
  let isOver = false;
  const parser = createParser({ onEvent: ({ data }) => (isOver ||= data !== '' && onEvent(data)) });
  await consume(response, vendor, (chunk) => {
    parser.feed(chunk);
    return isOver;
  });
  // Some hosts leave out the blank line after their last event.
  if (!isOver && response.complete) parser.feed('\n\n');
  if (isOver && !response.complete) {
    const linger = setTimeout(() => response.destroy(), LINGER_MS);
    response.on('close', () => clearTimeout(linger));
  }
}

/** Hands over the body's text until `take` has had enough or the response closes, whole or not. */
function consume(response: IncomingMessage, vendor: Vendor, take: (chunk: string) => boolean): Promise<void> {
  return new Promise((resolve, reject: (error: Error) => void) => {
    let characters = 0;
    const onData = (chunk: string) => {
      try {
        if ((characters += chunk.length) > MAX_CHARACTERS) throw vendorError(vendor, 'malformed');
        if (!take(chunk)) return;
        resolve();
      } catch (error) {
        reject(error as Error);
      }
      response.off('data', onData);
    };
    response.setEncoding('utf8').on('data', onData).on('close', resolve);
  });
}
