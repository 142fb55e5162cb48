import type { BrowserContext } from 'playwright-core';

const MAX_SITES = 50;

export interface HttpLogin {
  username: string;
  password: string;
}

/** The answers to sites that ask for HTTP authentication. Each goes only to the origin that it was given for. */
export class HttpLogins {
  private logins: (HttpLogin & { origin: string })[] = [];

  add(context: BrowserContext, { origin }: URL, login: HttpLogin): Promise<void> {
    const others = this.logins.filter((other) => other.origin !== origin);
    this.logins = [{ ...login, origin }, ...others].slice(0, MAX_SITES);
    return context.setHTTPCredentials(this.logins);
  }
}
