import { httpError, type Vendor, vendorError } from '@world/http';
import { Answer } from './answer';
import type { ChatModel, ChatReply, ChatRequest, ModelConfig } from './chat-model';
import type { Protocol, Quirk } from './protocols/protocol';
import { type Reply, send } from './transport';

const SILENCE_SECONDS = { streamed: 90, plain: 300 };

interface ModelList {
  data?: { id: string; lifecycle?: string; shutdown_date?: string | null }[];
}

/** A chat model behind an HTTP API, whose wire format is the protocol's. */
export class HttpChatModel implements ChatModel {
  private readonly base: URL;
  private readonly roots: [string, string?];
  private readonly headers: Record<string, string>;
  private readonly name: string;
  private quirks: ReadonlySet<Quirk> = new Set();

  constructor(
    private readonly protocol: Protocol,
    private readonly config: ModelConfig,
  ) {
    this.base = new URL(config.baseUrl ?? protocol.defaultBaseUrl);
    const path = this.base.pathname.replace(/\/+$/, '');
    this.roots = protocol.roots(path.endsWith(protocol.route) ? path.slice(0, -protocol.route.length) : path);
    this.headers = {
      'content-type': 'application/json',
      'user-agent': 'world-interface',
      ...protocol.headers(config),
    };
    const isOtherHost =
      config.provider === 'openai' && this.base.host !== new URL(protocol.defaultBaseUrl).host;
    this.name = isOtherHost ? `The model host ${this.base.host}` : protocol.vendorName;
  }

  async complete(request: ChatRequest): Promise<ChatReply> {
    const { protocol, config } = this;
    const model = config.model ?? protocol.defaultModel(request);
    const vendor = this.vendor(model);
    const answer = new Answer(vendor, request.onText);
    const silence = config.timeoutSeconds ?? SILENCE_SECONDS[request.onText ? 'streamed' : 'plain'];
    const onEvent = (data: string) => {
      if (data !== '[DONE]') return decode(data, vendor, (event) => protocol.readEvent(event, answer));
      if (config.provider === 'openai') answer.ending ??= 'complete';
      return true;
    };

    const reply = await this.negotiate(vendor, (quirks) =>
      send({
        vendor,
        url: this.urlOf(protocol.route, quirks),
        headers: this.headers,
        body: protocol.body(request, { ...config, model }, quirks),
        silenceMs: silence * 1000,
        signal: request.signal,
        onEvent,
      }),
    );
    if (reply.status >= 300) throw httpError(vendor, reply);
    if (reply.body !== undefined) {
      decode(reply.body, vendor, (document) => protocol.readDocument(document, answer));
      if (!answer.ending) throw vendorError(vendor, 'malformed');
    }
    return answer.finish();
  }

  async probe(signal: AbortSignal): Promise<void> {
    const vendor = this.vendor(this.config.model ?? this.protocol.defaultModel());
    const silenceMs = (this.config.timeoutSeconds ?? SILENCE_SECONDS.streamed) * 1000;
    const reply = await this.negotiate(vendor, (quirks) =>
      send({ vendor, url: this.urlOf('/models', quirks), headers: this.headers, silenceMs, signal }),
    );
    if (!this.protocol.listsModels && [200, 404, 405].includes(reply.status)) return;
    if (reply.status >= 300) throw httpError(vendor, reply);

    // Being left out proves nothing: hosts take aliases that they do not list.
    const listed = decode(reply.body ?? '', vendor, (list: ModelList) =>
      list.data?.find(({ id }) => id === vendor.model),
    );
    if (listed?.lifecycle === 'retired' || Date.parse(listed?.shutdown_date ?? '') < Date.now()) {
      throw vendorError(vendor, 'model');
    }
  }

  /** Sends again, in another form, a request that the host turned down for its form. What works is remembered. */
  private async negotiate(
    vendor: Vendor,
    attempt: (quirks: ReadonlySet<Quirk>) => Promise<Reply>,
  ): Promise<Reply> {
    const known = this.quirks;
    let quirks = known;
    for (;;) {
      const reply = await attempt(quirks);
      if (reply.status < 300) {
        if (quirks !== known) this.quirks = quirks;
        return reply;
      }
      const quirk = this.quirksIn(reply, vendor).find((candidate) => !quirks.has(candidate));
      if (!quirk) return reply;
      quirks = new Set(quirks).add(quirk);
    }
  }

  private quirksIn(reply: Reply, vendor: Vendor): Quirk[] {
    if (httpError(vendor, reply).fault !== 'request') return [];
    if (reply.status === 404) return this.roots[1] === undefined ? [] : ['other-root'];
    return this.protocol.quirksIn?.(reply.body ?? '') ?? [];
  }

  private urlOf(route: string, quirks: ReadonlySet<Quirk>): URL {
    const url = new URL(this.base);
    url.pathname = `${this.roots[quirks.has('other-root') ? 1 : 0]}${route}`;
    return url;
  }

  private vendor(model: string): Vendor {
    return { name: this.name, model, settings: this.config.names, secrets: [this.config.apiKey] };
  }
}

/** Hands parsed JSON to a reader that trusts its shape, and names a reply that is not JSON or not of that shape. */
function decode<Result>(json: string, vendor: Vendor, read: (value: never) => Result): Result {
  try {
    return read(JSON.parse(json) as never);
  } catch (error) {
    const isMisshapen = error instanceof SyntaxError || error instanceof TypeError;
    throw isMisshapen ? vendorError(vendor, 'malformed') : error;
  }
}
