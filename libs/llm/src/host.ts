import { httpError, type HttpFailure, type Vendor, vendorError } from '@world/http';
import { setMaxListeners } from 'node:events';
import type { ModelConfig } from './chat-model';
import type { Api, Quirk } from './protocols/protocol';
import type { SdkClient } from './sdk/client';
import { httpFailureOf, nameFailure } from './sdk/failures';
import type { HostResponse } from './sdk/host-response';

export interface Call<Client, Result> {
  vendor: Vendor;
  silenceMs: number;
  signal?: AbortSignal;
  send: (client: Client, quirks: ReadonlySet<Quirk>) => Promise<Response>;
  /** May trust the reply's shape: one that is not JSON, or not of that shape, is named as malformed. */
  read: (response: HostResponse) => Promise<Result>;
}

/** One host of an API: its SDK clients, and the quirks that have been learnt about it. */
export class Host<Client extends SdkClient> {
  readonly url: URL;
  private readonly roots: [string, string?];
  private readonly clients = new Map<string, Promise<Client>>();
  private quirks: ReadonlySet<Quirk> = new Set();

  constructor(
    private readonly api: Api<Client>,
    private readonly config: ModelConfig,
  ) {
    this.url = new URL(config.baseUrl ?? api.defaultBaseUrl);
    const path = this.url.pathname.replace(/\/+$/, '');
    this.roots = api.roots(path.endsWith(api.route) ? path.slice(0, -api.route.length) : path);
  }

  /**
   * A request that the host turns down for its form is sent again in another, and what works is remembered.
   * It rejects with a `VendorError`, the signal's reason, or what `read` threw.
   */
  async call<Result>({ vendor, silenceMs, signal, send, read }: Call<Client, Result>): Promise<Result> {
    // Many calls may share one signal, as the parts of a summary do.
    if (signal) setMaxListeners(0, signal);
    const known = this.quirks;
    for (let quirks = known; ;) {
      const client = await this.clientFor(quirks, silenceMs);
      try {
        const response = await send(client, quirks);
        if (quirks !== known) this.quirks = quirks;
        return await read(response as unknown as HostResponse).catch((error: unknown) => {
          const isMisshapen = error instanceof SyntaxError || error instanceof TypeError;
          throw isMisshapen ? vendorError(vendor, 'malformed') : error;
        });
      } catch (error) {
        signal?.throwIfAborted();
        const reply = httpFailureOf(client, error);
        const quirk = reply && this.quirksIn(reply, vendor).find((candidate) => !quirks.has(candidate));
        if (!quirk) throw nameFailure(client, vendor, error);
        quirks = new Set(quirks).add(quirk);
      }
    }
  }

  private quirksIn(reply: HttpFailure, vendor: Vendor): Quirk[] {
    if (httpError(vendor, reply).fault !== 'request') return [];
    if (reply.status === 404) return this.roots[1] === undefined ? [] : ['other-root'];
    return this.api.quirksIn?.(JSON.stringify(reply.body)) ?? [];
  }

  private clientFor(quirks: ReadonlySet<Quirk>, silenceMs: number): Promise<Client> {
    const pathname = this.roots[quirks.has('other-root') ? 1 : 0];
    const key = `${pathname} ${silenceMs}`;
    let client = this.clients.get(key);
    if (!client) {
      const url = Object.assign(new URL(this.url), { pathname });
      client = this.api.connect({ url, apiKey: this.config.apiKey, silenceMs }, this.config);
      this.clients.set(key, client);
    }
    return client;
  }
}
