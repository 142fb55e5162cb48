import { type Vendor, VendorError, vendorError } from '@world/http';
import { Answer } from './answer';
import type { ChatModel, ChatReply, ChatRequest, ModelConfig } from './chat-model';
import { Host } from './host';
import type { Protocol } from './protocols/protocol';
import type { SdkClient } from './sdk/client';
import type { HostResponse } from './sdk/host-response';

const SILENCE_SECONDS = { streamed: 90, plain: 300 };

interface ModelList {
  data?: { id: string; lifecycle?: string; shutdown_date?: string | null }[];
}

/** A chat model behind a vendor's SDK, whose requests and replies are the protocol's. */
export class SdkChatModel implements ChatModel {
  private readonly host: Host<SdkClient>;
  private readonly name: string;

  constructor(
    private readonly protocol: Protocol,
    private readonly config: ModelConfig,
  ) {
    this.host = new Host(protocol, config);
    const { host } = this.host.url;
    const isOtherHost = config.provider === 'openai' && host !== new URL(protocol.defaultBaseUrl).host;
    this.name = isOtherHost ? `The model host ${host}` : protocol.vendorName;
  }

  async complete(request: ChatRequest): Promise<ChatReply> {
    const { protocol, config } = this;
    const model = config.model ?? protocol.defaultModel(request);
    const vendor = this.vendor(model);
    const answer = new Answer(vendor, request.onText);
    await this.host
      .call({
        vendor,
        silenceMs: this.silenceMs(request.onText ? 'streamed' : 'plain'),
        signal: request.signal,
        send: (client, quirks) => protocol.send(client, request, { ...config, model }, quirks),
        read: (response) => this.read(response, answer, vendor),
      })
      .catch((error: unknown) => {
        // A connection that breaks after the model has stopped costs only the count of tokens.
        if (!(answer.ending && error instanceof VendorError && error.fault === 'cut')) throw error;
      });
    return answer.finish();
  }

  async probe(signal: AbortSignal): Promise<void> {
    const { listsModels } = this.protocol;
    const vendor = this.vendor(this.config.model ?? this.protocol.defaultModel());
    const listed = await this.host
      .call({
        vendor,
        silenceMs: this.silenceMs('streamed'),
        signal,
        send: (client) => client.listModels(signal),
        read: async (response) => {
          const text = await response.text();
          const list = listsModels ? (JSON.parse(text) as ModelList) : {};
          return list.data?.find(({ id }) => id === vendor.model);
        },
      })
      .catch((error: unknown) => {
        const hasNoList = error instanceof VendorError && (error.status === 404 || error.status === 405);
        if (listsModels || !hasNoList) throw error;
      });
    // Being left out proves nothing: hosts take aliases that they do not list.
    if (listed?.lifecycle === 'retired' || Date.parse(listed?.shutdown_date ?? '') < Date.now()) {
      throw vendorError(vendor, 'model');
    }
  }

  /** Hosts do not always answer in the form that was asked for. */
  private async read(response: HostResponse, answer: Answer, vendor: Vendor): Promise<void> {
    if (!response.headers.get('content-type')?.includes('event-stream')) {
      this.protocol.readDocument(JSON.parse(await response.text()) as never, answer);
      if (!answer.ending) throw vendorError(vendor, 'malformed');
      return;
    }
    await response.readEvents((data) => {
      if (!data.startsWith('[DONE]')) return this.protocol.readEvent(JSON.parse(data) as never, answer);
      // Some hosts give no other reason for stopping.
      if (this.config.provider === 'openai') answer.ending ??= 'complete';
      return true;
    });
  }

  private silenceMs(kind: keyof typeof SILENCE_SECONDS): number {
    return (this.config.timeoutSeconds ?? SILENCE_SECONDS[kind]) * 1000;
  }

  private vendor(model: string): Vendor {
    return { name: this.name, model, settings: this.config.names, secrets: [this.config.apiKey] };
  }
}
