import {
  callVendor,
  httpError,
  type Vendor,
  VendorError,
  type VendorReply,
  type VendorRequest,
} from '@world/http';
import type { Limits } from '../limits';
import { BROWSERLESS_URL } from '../web-options';
import { AddressGuard } from './address-guard';
import { dnsResolver } from './dns-resolver';
import type { Download } from './download.types';
import type { Renderer } from './renderer';
import { statusFailure } from './site-failures';
import { resolveWebUrl, withoutBrackets } from './web-url';

/** Lets the browser report its own timeout before we stop waiting for it. */
const GRACE_MS = 5000;

/** Renders pages in a browser elsewhere. */
export class Browserless implements Renderer {
  private readonly vendor: Vendor;

  constructor(
    private readonly token?: string,
    private readonly baseUrl = BROWSERLESS_URL,
    private readonly allowHosts?: readonly string[],
  ) {
    const settings = { apiKey: 'BROWSERLESS_TOKEN', baseUrl: 'BROWSERLESS_URL' };
    this.vendor = { name: 'Browserless', settings, secrets: [token] };
  }

  async render(url: URL, limits: Limits): Promise<Download> {
    const guard = new AddressGuard(this.allowHosts, dnsResolver(limits));
    await guard.requireAllowed(url);
    // No `bestAttempt`: a page that it rescues comes without the headers that say where the browser ended up.
    const body = {
      url: url.href,
      gotoOptions: { waitUntil: 'networkidle2', timeout: limits.timeoutMs },
      rejectResourceTypes: ['image', 'media', 'font'],
    };
    const reply = await callVendor(this.vendor, {
      ...limits,
      // Without a `timeout`, Browserless ends every job at its own limit, which is 30 s by default.
      ...this.route('content', { timeout: String(Math.ceil(limits.timeoutMs)) }),
      method: 'POST',
      body,
      timeoutMs: limits.timeoutMs + GRACE_MS,
    });
    if (reply.status === 500) {
      throw new VendorError('request', `Browserless could not load the page from ${url.host} (HTTP 500).`);
    }
    if (reply.status !== 200) throw httpError(this.vendor, reply);

    const final = await requireAllowedEnd(reply, url, guard);
    const status = Number(reply.headers['x-response-code']);
    // The browser has decoded the page, whatever charset its `<meta>` still names.
    const page = { url: final.href, contentType: 'text/html; charset=utf-8', bytes: Buffer.from(reply.body) };
    if (status >= 400) throw statusFailure(page, status);
    return page;
  }

  async probe(limits: Limits): Promise<string> {
    const reply = await callVendor(this.vendor, { ...limits, ...this.route('active') });
    if (reply.status >= 300) throw httpError(this.vendor, reply);
    return 'Browserless answers.';
  }

  private route(name: string, query: VendorRequest['query'] = {}): VendorRequest {
    return { url: `${this.baseUrl.replace(/\/+$/, '')}/${name}`, query: { ...query, token: this.token } };
  }
}

/** The browser follows redirects by itself, so a page is shown only if the place where it ended is allowed. */
async function requireAllowedEnd({ headers }: VendorReply, asked: URL, guard: AddressGuard): Promise<URL> {
  const { 'x-response-url': ended, 'x-response-ip': address } = headers as Record<string, string | undefined>;
  const url = ended ? resolveWebUrl(ended) : asked;
  await guard.requireAllowed(url);
  if (address) guard.requireAllowedAt(url, withoutBrackets(address));
  return url;
}
