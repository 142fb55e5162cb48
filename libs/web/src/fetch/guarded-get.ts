import { withDeadline } from '@world/common';
import axios, { type AxiosResponse } from 'axios';
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type { Readable } from 'node:stream';
import { WebError } from '../web-error';
import { AddressGuard } from './address-guard';
import { dnsResolver } from './dns-resolver';
import type { Download, DownloadOptions } from './download';
import { connectionFailure, statusFailure, tooLarge } from './site-failures';
import { resolveWebUrl } from './web-url';

const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

// A proxy, a followed redirect or a reused socket would each reach an address that the guard has not seen.
const client = axios.create({
  proxy: false,
  maxRedirects: 0,
  httpAgent: new HttpAgent({ keepAlive: false }),
  httpsAgent: new HttpsAgent({ keepAlive: false }),
  responseType: 'stream',
  validateStatus: null,
  headers: { 'User-Agent': 'Mozilla/5.0 (compatible; WorldInterface)' },
});

export function guardedGet(url: URL, options: DownloadOptions): Promise<Download> {
  const { timeoutMs = 30_000, signal } = options;
  const late = () => new WebError(`${url.host} timed out after ${timeoutMs / 1000} s.`);
  return withDeadline({ timeoutMs, signal, late }, ({ signal }) => follow(url, { ...options, signal }));
}

async function follow(url: URL, options: DownloadOptions): Promise<Download> {
  const guard = new AddressGuard(options.allowHosts, dnsResolver(options));
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const addresses = await guard.requireAllowed(url);
    let response: AxiosResponse<Readable> | undefined;
    try {
      response = await client.get<Readable>(url.href, {
        headers: { Accept: options.accept ?? '*/*' },
        lookup: (_host, _options, done) => process.nextTick(done, null, addresses),
        signal: options.signal,
      });
      const location = REDIRECTS.includes(response.status) && headerOf(response, 'location');
      if (!location) return await receive(url, response, options.maxBytes);
      // Node reads headers as Latin-1, and sites send UTF-8.
      url = resolveWebUrl(Buffer.from(location, 'latin1').toString(), url.href);
    } catch (error) {
      throw error instanceof WebError ? error : connectionFailure(url, error);
    } finally {
      response?.data.destroy();
    }
  }
  throw new WebError(`Too many redirects: ${url.host} sent more than ${MAX_REDIRECTS}.`);
}

async function receive(url: URL, response: AxiosResponse<Readable>, maxBytes: number): Promise<Download> {
  if (response.status >= 300) throw statusFailure(url, response.status, response.headers);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response.data as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  return {
    url: withoutLogin(url),
    contentType: headerOf(response, 'content-type'),
    bytes: Buffer.concat(chunks),
  };
}

function headerOf(response: AxiosResponse, name: string): string {
  return String(response.headers[name] ?? '');
}

/** Every link of the page would otherwise repeat it. */
function withoutLogin(url: URL): string {
  return url.origin + url.pathname + url.search + url.hash;
}
