import { httpError, type HttpFailure, type Vendor, VendorError, vendorError } from '@world/http';
import { setMaxListeners } from 'node:events';
import type { ModelConfig } from './chat-model';
import type { Api, Quirk } from './protocols/protocol';
import type { SdkClient } from './sdk/client';
import { httpFailureOf, nameFailure } from './sdk/failures';
import type { HostResponse } from './sdk/host-response';

interface Call<Client, Result> {
  vendor: Vendor;
  silenceMs: number;
  signal?: AbortSignal;
  send: (client: Client, quirks: ReadonlySet<Quirk>) => Promise<Response>;
  /** Changes what `send` sends in this call alone, if that would answer a refusal, and says whether it did. */
  amend?: (refusal: HttpFailure) => boolean;
  /** May trust the reply's shape: one that is not JSON, or not of that shape, is named as malformed. */
  read: (response: HostResponse, quirks: ReadonlySet<Quirk>) => Promise<Result>;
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
  async call<Result>({
    vendor,
    silenceMs,
    signal,
    send,
    amend,
    read,
  }: Call<Client, Result>): Promise<Result> {
    // Many calls may share one signal, as the parts of a summary do.
    if (signal) setMaxListeners(0, signal);
    const known = this.quirks;
    let first: HttpFailure | undefined;
    for (let quirks = known; ;) {
      const client = await this.clientFor(quirks, silenceMs);
      try {
        const response = await send(client, quirks);
        if (quirks !== known) this.quirks = quirks;
        return await read(response as unknown as HostResponse, quirks).catch((error: unknown) => {
          const isMisshapen = error instanceof SyntaxError || error instanceof TypeError;
          throw isMisshapen ? vendorError(vendor, 'malformed') : error;
        });
      } catch (error) {
        signal?.throwIfAborted();
        const reply = httpFailureOf(client, error);
        if (!reply) throw nameFailure(client, vendor, error);
        if (!amend?.(reply)) {
          const quirk = this.quirksIn(reply, vendor, !first).find((candidate) => !quirks.has(candidate));
          if (!quirk) throw first ? this.failureAfter(first, reply, vendor) : httpError(vendor, reply);
          quirks = new Set(quirks).add(quirk);
          // A wrong address says nothing about the request.
          if (quirk === 'other-root') continue;
        }
        first ??= reply;
      }
    }
  }

  private quirksIn(reply: HttpFailure, vendor: Vendor, mayBeWrongRoot = false): Quirk[] {
    const { fault } = httpError(vendor, reply);
    const quirks = this.api.quirksIn?.(JSON.stringify(reply.body)) ?? [];
    // A model that another API serves may be refused as if it did not exist.
    if (fault === 'model') return quirks.filter((quirk) => quirk === 'other-api');
    if (fault !== 'request') return [];
    const hasOtherRoot = mayBeWrongRoot && reply.status === 404 && this.roots[1] !== undefined;
    return hasOtherRoot ? [...quirks, 'other-root'] : quirks;
  }

  /** The first refusal says what is wrong with the request. The last may only be about the form that we tried. */
  private failureAfter(first: HttpFailure, last: HttpFailure, vendor: Vendor): VendorError {
    const [cause, later] = [httpError(vendor, first), httpError(vendor, last)];
    const hasNoRoute = later.fault === 'request' && [404, 405].includes(last.status);
    const isAboutForm = hasNoRoute || this.quirksIn(last, vendor).length > 0;
    if (isAboutForm || later.message === cause.message) return cause;
    if (later.fault !== 'request') return later;
    const message = `${cause.message} It was sent again in another form. ${later.message}`;
    return new VendorError(later.fault, message, undefined, cause.status);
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
