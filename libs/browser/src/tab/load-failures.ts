import { brokenConnection } from '@world/web';
import { LRUCache } from 'lru-cache';
import { BrowserError } from '../browser-error';

const MAX_REFUSALS = 100;

/** Says in plain words why a page could not be loaded. */
export class LoadFailures {
  private readonly refusals = new LRUCache<string, string>({ max: MAX_REFUSALS });

  onRefusal(url: URL, message: string): void {
    this.refusals.set(placeOf(url), message);
  }

  forget(): void {
    this.refusals.clear();
  }

  refusalOf(url: URL): string | undefined {
    return this.refusals.get(placeOf(url));
  }

  /** `errorText` is Chromium's, such as `net::ERR_EMPTY_RESPONSE`. */
  explain(url: URL, errorText: string): BrowserError {
    const refusal = this.refusalOf(url);
    if (refusal) return new BrowserError(refusal, { transient: refusal === brokenConnection(url).message });
    const code = /ERR_\w+/.exec(errorText)?.[0] ?? 'no answer';
    const isBroken = /EMPTY_RESPONSE|CONNECTION_|TIMED_OUT|NETWORK_CHANGED/.test(code);
    return new BrowserError(wordsFor(code, url), { transient: isBroken });
  }
}

function placeOf({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (['https:', 'wss:'].includes(protocol) ? 443 : 80)}`;
}

function wordsFor(code: string, url: URL): string {
  const { host, port } = url;
  if (code === 'ERR_CACHE_MISS') return 'That page was the answer to a form, which is not sent again.';
  if (code === 'ERR_TOO_MANY_REDIRECTS') return `${host} redirects without end.`;
  if (code === 'ERR_UNSAFE_PORT') return `Browsers do not connect to port ${port}.`;
  if (/UNSAFE_REDIRECT|BLOCKED_BY_CLIENT/.test(code)) {
    return `${host} redirects to an address that is not http or https.`;
  }
  if (code === 'ERR_NAME_NOT_RESOLVED') return `Could not find ${host}.`;
  if (code.includes('AUTH_')) {
    return `${host} asks for HTTP authentication (401). Give \`browser open\` the right --user and --password.`;
  }
  if (/CERT|SSL/.test(code)) return `Could not make a secure https connection to ${host} (${code}).`;
  if (/EMPTY_RESPONSE|CONNECTION_(?:RESET|CLOSED)/.test(code)) {
    return brokenConnection(url).message;
  }
  return `Could not load the page from ${host} (${code}).`;
}
