import { Cookie, CookieJar } from 'tough-cookie';

/** The cookies of one download. A browser's rules apply, but another port counts as another site. */
export class Cookies {
  private readonly jarsByPort = new Map<string, CookieJar>();

  /** As in a browser, a cookie that is malformed or names another site is dropped. */
  keep(url: URL, setCookieHeaders: readonly string[] = []): void {
    if (setCookieHeaders.length === 0) return;
    const jar = this.jarsByPort.get(url.port) ?? new CookieJar();
    this.jarsByPort.set(url.port, jar);
    for (const header of setCookieHeaders) {
      const cookie = Cookie.parse(header, { loose: true });
      if (!cookie) continue;
      // A gate such as /consent/accept sets its cookie for the page that it sends the reader back to.
      cookie.path ??= '/';
      jar.setCookieSync(cookie, url.href, { ignoreError: true });
    }
  }

  headerFor(url: URL): string | undefined {
    return this.jarsByPort.get(url.port)?.getCookieStringSync(url.href) || undefined;
  }
}
