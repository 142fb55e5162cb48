import { HOUR_MS, messageOf } from '@world/common';
import { AddressGuard, BROWSERLESS_URL, dnsResolver, resolveWebUrl } from '@world/web';
import type { Browser } from 'playwright-core';
import { BrowserError } from '../browser-error';
import { contextOptions, type Engine, type Session, type SessionOptions } from './session';
import { sessionEnd } from './session-end';
import { DEAD_PROXY, WITHOUT_UDP } from './switches';

const CONNECT_MS = 30_000;
/** Browserless ends a session after 30 s unless it is asked for more. */
const SESSION_MS = HOUR_MS;
const NO_SOCKETS = 'WebSockets are blocked, since the address guard cannot check them on Browserless.';
const NO_DOWNLOADS =
  'A download cannot be fetched from Browserless. Use web download, or the operator can install Chromium.';
/** Removes WebRTC and WebTransport, whose connections can be neither intercepted nor sent to the proxy. */
const REMOVE_SOCKETS =
  'delete self.RTCPeerConnection; delete self.webkitRTCPeerConnection; delete self.WebTransport;';

export interface BrowserlessOptions {
  /** Either of these sets Browserless up, which is used if there is no Chromium. */
  browserlessUrl?: string;
  browserlessToken?: string;
  allowHosts?: readonly string[];
}

/** A browser elsewhere, one for each session. It cannot reach a proxy of ours, so each request waits for the guard. */
export class BrowserlessEngine implements Engine {
  private readonly browsers = new Set<Browser>();

  constructor(private readonly options: BrowserlessOptions) {}

  async open(options: SessionOptions): Promise<Session> {
    const browser = await this.connect();
    this.browsers.add(browser.on('disconnected', () => this.browsers.delete(browser)));
    try {
      await this.guardRequests(browser, options);
      const context = await browser.newContext({
        ...contextOptions(options),
        acceptDownloads: false,
        // What is neither http nor https cannot be intercepted, so it gets a proxy that leads nowhere.
        proxy: { server: DEAD_PROXY, bypass: 'http://*,https://*' },
      });
      await context.addInitScript(REMOVE_SOCKETS);
      const refuse = (url: string, message: string) =>
        URL.canParse(url) && options.onRefusal?.(new URL(url), message);
      context.on('page', (page) => {
        page.on('websocket', (socket) => refuse(socket.url(), NO_SOCKETS));
        page.on('download', (download) => refuse(download.url(), NO_DOWNLOADS));
      });
      const release = () => browser.close();
      const { close } = sessionEnd(context, { ...options, release, gone: 'Browserless ended the session' });
      return { context, close, use: (work) => work() };
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  describe(version: string): string {
    return `Browserless answers, with Chromium ${version}.`;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.browsers].map((browser) => browser.close()));
  }

  private async connect(): Promise<Browser> {
    const { chromium } = await import('playwright-core');
    const { browserlessUrl = BROWSERLESS_URL, browserlessToken: token } = this.options;
    const attempt = (query: Record<string, string> = {}) => {
      const url = new URL(browserlessUrl.replace(/^http/i, 'ws'));
      const launch = JSON.stringify({ args: WITHOUT_UDP });
      for (const entry of Object.entries({ ...query, launch, ...(token && { token }) })) {
        url.searchParams.set(...entry);
      }
      return chromium.connectOverCDP(url.href, { timeout: CONNECT_MS });
    };
    try {
      return await attempt({ timeout: String(SESSION_MS) }).catch((error: unknown) => {
        // A hosted plan refuses more time than it includes.
        if (statusIn(error) === 400) return attempt();
        throw error;
      });
    } catch (error) {
      throw failureOf(error);
    }
  }

  /** At the level of the browser, this also holds each step of a redirect, and what workers ask for. */
  private async guardRequests(browser: Browser, { account, onRefusal }: SessionOptions): Promise<void> {
    const gone = new AbortController();
    browser.on('disconnected', () => gone.abort());
    const guard = new AddressGuard(this.options.allowHosts, dnsResolver({ account, signal: gone.signal }));
    const cdp = await browser.newBrowserCDPSession();
    const decide = async (requestId: string, url: string) => {
      try {
        await guard.requireAllowed(resolveWebUrl(url));
      } catch (error) {
        if (URL.canParse(url)) onRefusal?.(new URL(url), messageOf(error));
        return cdp.send('Fetch.failRequest', { requestId, errorReason: 'AccessDenied' });
      }
      return cdp.send('Fetch.continueRequest', { requestId });
    };
    cdp.on('Fetch.requestPaused', ({ requestId, request }) => {
      // The page may have given the request up by now.
      decide(requestId, request.url).catch(() => undefined);
    });
    await cdp.send('Fetch.enable');
  }
}

function statusIn(error: unknown): number | undefined {
  const status = /<ws unexpected response> \S+ (\d{3})/.exec(messageOf(error))?.[1];
  return status ? Number(status) : undefined;
}

/** Playwright's own message may hold the token. */
function failureOf(error: unknown): BrowserError {
  const status = statusIn(error);
  if (status === 401 || status === 403) {
    return new BrowserError(
      `Browserless refused the token (HTTP ${status}). The operator can check BROWSERLESS_TOKEN.`,
    );
  }
  if (status === 429) {
    return new BrowserError('Browserless has no free browser (HTTP 429).', { transient: true });
  }
  const cause = status ? `HTTP ${status}` : (/\bE[A-Z_]{4,20}\b/.exec(messageOf(error))?.[0] ?? 'no answer');
  return new BrowserError(
    `Could not connect to Browserless (${cause}). The operator can check BROWSERLESS_URL.`,
    {
      transient: !status || status >= 500,
    },
  );
}
