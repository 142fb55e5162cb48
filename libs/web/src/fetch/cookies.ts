import { CookieJar } from 'tough-cookie';

/** The cookies of one download. A browser's rules apply, and besides another port counts as another site. */
export class Cookies {
  private readonly jarsByPort = new Map<string, CookieJar>();

  /** As in a browser, a cookie that is malformed or names another site is dropped. */
  keep(url: URL, setCookieHeaders: readonly string[] = []): void {
    if (setCookieHeaders.length === 0) return;
    const jar = this.jarsByPort.get(url.port) ?? new CookieJar(undefined, { looseMode: true });
    this.jarsByPort.set(url.port, jar);
    for (const header of setCookieHeaders) jar.setCookieSync(header, url.href, { ignoreError: true });
  }

  headerFor(url: URL): string | undefined {
    return this.jarsByPort.get(url.port)?.getCookieStringSync(url.href) || undefined;
  }
}
