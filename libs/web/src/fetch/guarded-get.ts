import { formatDuration, withDeadline, within } from '@world/common';
import axios, { type AxiosRequestConfig, type AxiosResponse } from 'axios';
import http, { type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { tooLarge } from '../limits';
import { WebError } from '../web-error';
import { AddressGuard } from './address-guard';
import { Cookies } from './cookies';
import { dnsResolver } from './dns-resolver';
import type { Download, DownloadOptions, StreamOptions } from './download.types';
import { redirectTarget } from './redirects';
import { connectionFailure, MAX_HEADER_BYTES, statusFailure } from './site-failures';
import { resolveWebUrl } from './web-url';

const MAX_REDIRECTS = 10;
/** An HTML page may have this much in its head, before its first word. */
const ERROR_BODY_BYTES = 256 * 1024;
const ERROR_BODY_MS = 2000;
const PACKED_NAME = /\.(?:gz|tgz|svgz|br)$/i;
/** Unlike those of axios, these fail if the data ends early. */
const UNPACKERS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

/** An answer whose body is still to come. Whoever gets it destroys `response.data`. */
interface Answer {
  url: URL;
  response: AxiosResponse<Readable>;
}

// A proxy, a followed redirect or a reused socket would each reach an address that the guard has not seen.
const client = axios.create({
  proxy: false,
  maxRedirects: 0,
  httpAgent: new http.Agent({ keepAlive: false }),
  httpsAgent: new https.Agent({ keepAlive: false }),
  transport: { request: requestWithLargeHeaders },
  responseType: 'stream',
  validateStatus: null,
  headers: { 'User-Agent': 'Mozilla/5.0 (compatible; WorldInterface)' },
});

/** Node takes 16 KB of headers and drops those after the first thousand, and axios has no option for either. */
function requestWithLargeHeaders(options: RequestOptions, onResponse: (response: IncomingMessage) => void) {
  const { request } = options.protocol === 'https:' ? https : http;
  const sent = request({ ...options, maxHeaderSize: MAX_HEADER_BYTES }, onResponse);
  sent.maxHeadersCount = 0;
  return sent;
}

export function guardedGet(url: URL, options: DownloadOptions): Promise<Download> {
  const { timeoutMs = 30_000, signal, maxBytes, accept = '*/*' } = options;
  const late = () => new WebError(`${url.host} timed out after ${timeoutMs / 1000} s.`);
  return withDeadline({ timeoutMs, signal, late }, async ({ signal }) => {
    const answer = await follow(url, { ...options, signal }, { headers: { Accept: accept } });
    if (isError(answer)) throw await failureOf(answer, answer.response.data, timeoutMs);
    const chunks: Buffer[] = [];
    for await (const chunk of bounded(answer.url, answer.response.data, maxBytes)) chunks.push(chunk);
    return downloadOf(answer, chunks);
  });
}

export async function* guardedStream(url: URL, options: StreamOptions): AsyncGenerator<Buffer> {
  const { timeoutMs, silenceMs, signal, maxBytes } = options;
  const endsAt = Date.now() + timeoutMs;
  const wait = <Value>(work: () => Promise<Value>) => {
    const leftMs = endsAt - Date.now();
    const why =
      leftMs < silenceMs
        ? `timed out after ${formatDuration(timeoutMs)}`
        : `sent nothing for ${formatDuration(silenceMs)}`;
    const late = () => new WebError(`${url.host} ${why}.`);
    if (leftMs <= 0) throw late();
    return withDeadline({ timeoutMs: Math.min(leftMs, silenceMs), signal, late }, work);
  };
  const hangUp = new AbortController();
  const request = { headers: { Accept: '*/*', 'Accept-Encoding': 'identity' }, decompress: false };
  let answer: Answer | undefined;
  try {
    answer = await wait(() => follow(url, { ...options, signal: hangUp.signal }, request));
    if (isError(answer)) throw await failureOf(answer, unpacked(answer), silenceMs);
    options.onAnswer?.(withoutLogin(answer.url));
    if (answer.response.status === 206) throw new WebError(`${url.host} sent only a part of the file.`);
    if (Number(headerOf(answer.response, 'content-length')) > maxBytes) throw tooLarge(maxBytes);
    const chunks = bounded(answer.url, unpacked(answer), maxBytes);
    for (let next; !(next = await wait(() => chunks.next())).done;) yield next.value;
  } finally {
    if (answer) answer.response.data.destroy();
    else hangUp.abort();
  }
}

async function follow(url: URL, options: DownloadOptions, request: AxiosRequestConfig): Promise<Answer> {
  const guard = new AddressGuard(options.allowHosts, dnsResolver(options));
  const { cookies = new Cookies() } = options;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const addresses = await guard.requireAllowed(url);
    const response = await client
      .get<Readable>(url.href, {
        ...request,
        headers: { ...request.headers, Cookie: cookies.headerFor(url) },
        lookup: (_host, _options, done) => process.nextTick(done, null, addresses),
        signal: options.signal,
      })
      .catch((error: unknown) => Promise.reject(connectionFailure(url, error)));
    cookies.keep(url, response.headers['set-cookie']);
    const target = redirectTarget(response.status, headerOf(response, 'location'));
    if (!target) return { url, response };
    response.data.destroy();
    url = resolveWebUrl(target, url.href);
  }
  throw new WebError(`Too many redirects: ${url.host} sent more than ${MAX_REDIRECTS}.`);
}

const isError = ({ response }: Answer) => response.status >= 300;

/** Takes what comes of the body in a short time. One that is slow, endless or broken still has a start to show. */
async function failureOf(answer: Answer, body: Readable, patienceMs: number): Promise<WebError> {
  const { status, headers, data } = answer.response;
  const chunks: Buffer[] = [];
  const read = async () => {
    let size = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) >= ERROR_BODY_BYTES) break;
    }
  };
  await within(
    Math.min(ERROR_BODY_MS, patienceMs / 2),
    read().catch(() => {}),
  );
  data.destroy();
  return statusFailure(downloadOf(answer, chunks), status, headers);
}

function downloadOf({ url, response }: Answer, chunks: Buffer[]): Download {
  return {
    url: withoutLogin(url),
    contentType: headerOf(response, 'content-type'),
    bytes: Buffer.concat(chunks),
  };
}

/** Some servers pack what they send even when asked not to. Others label a `.gz` file as packed, and it must stay so. */
function unpacked({ url, response }: Answer): Readable {
  const unpacker = UNPACKERS.get(headerOf(response, 'content-encoding').toLowerCase());
  return unpacker && !PACKED_NAME.test(url.pathname)
    ? pipeline(response.data, unpacker(), () => {})
    : response.data;
}

async function* bounded(url: URL, body: Readable, maxBytes: number): AsyncGenerator<Buffer, void> {
  let size = 0;
  try {
    for await (const chunk of body as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > maxBytes) break;
      yield chunk;
    }
  } catch (error) {
    throw connectionFailure(url, error);
  }
  if (size > maxBytes) throw tooLarge(maxBytes);
}

function headerOf(response: AxiosResponse, name: string): string {
  return String(response.headers[name] ?? '');
}

/** Every link of the page would otherwise repeat it. */
function withoutLogin(url: URL): string {
  return url.origin + url.pathname + url.search + url.hash;
}
