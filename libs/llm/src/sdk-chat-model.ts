import { type Vendor, VendorError, vendorError } from '@world/http';
import { Answer } from './answer';
import type { ChatModel, ChatReply, ChatRequest, ModelConfig } from './chat-model';
import { Host } from './host';
import { TurnRecorder } from './original-turn';
import type { Protocol, Quirk, WireFormat } from './protocols/protocol';
import { AnswerText, type BeginsInReasoning, guessFromName } from './reasoning/answer-text';
import { wasFree } from './reported-error';
import type { SdkClient } from './sdk/client';
import type { HostResponse } from './sdk/host-response';
import { TokenCap } from './token-cap';

const SILENCE_SECONDS = { streamed: 90, plain: 300 };

interface ModelList {
  data?: { id: string; lifecycle?: string; shutdown_date?: string | null }[];
}

/** A chat model behind a vendor's SDK, whose requests and replies are the protocol's. */
export class SdkChatModel implements ChatModel {
  private readonly host: Host<SdkClient>;
  private readonly name: string;
  private beginsInReasoning: BeginsInReasoning;

  constructor(
    private readonly protocol: Protocol,
    private readonly config: ModelConfig,
  ) {
    this.host = new Host(protocol, config);
    const { host } = this.host.url;
    const isOtherHost = config.provider === 'openai' && host !== new URL(protocol.defaultBaseUrl).host;
    this.name = isOtherHost ? `The model host ${host}` : protocol.vendorName;
    this.beginsInReasoning = isOtherHost ? guessFromName(config.model) : 'never';
  }

  async complete(request: ChatRequest): Promise<ChatReply> {
    const { protocol, config } = this;
    const model = config.model ?? protocol.defaultModel(request);
    const vendor = this.vendor(model);
    const text = new AnswerText(request, this.beginsInReasoning);
    const answer = new Answer(vendor, text, request.tools?.length ? new TurnRecorder() : undefined);
    const cap = new TokenCap(
      request.maxTokens ?? protocol.defaultMaxTokens,
      config.maxTokens,
      request.tokenLimit,
    );
    const { temperature } = config;
    try {
      await this.host.call({
        vendor,
        silenceMs: this.silenceMs(request.onText ? 'streamed' : 'plain'),
        signal: request.signal,
        send: (client, quirks) =>
          this.formatFor(quirks).send(client, request, { model, temperature, cap: cap.next(quirks), quirks }),
        amend: (refusal) => cap.lowerFor(refusal),
        read: (response, quirks) => this.read(response, this.formatFor(quirks), answer, vendor),
      });
    } catch (error) {
      // A connection that breaks after the model has stopped costs only the count of tokens.
      if (!(answer.ending && error instanceof VendorError && error.fault === 'cut')) {
        if (answer.hasBegun || !wasFree(error)) request.onUsage?.(answer.usage(request, cap.sent));
        text.end(false);
        throw error;
      }
    }
    request.onUsage?.(answer.usage(request, cap.sent));
    const reply = answer.finish();
    this.beginsInReasoning = text.beginsInReasoning;
    return reply;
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

  private formatFor(quirks: ReadonlySet<Quirk>): WireFormat {
    return (quirks.has('other-api') && this.protocol.otherApi) || this.protocol;
  }

  /** Hosts do not always answer in the form that was asked for. */
  private async read(
    response: HostResponse,
    format: WireFormat,
    answer: Answer,
    vendor: Vendor,
  ): Promise<void> {
    if (!response.headers.get('content-type')?.includes('event-stream')) {
      format.readDocument(JSON.parse(await response.text()) as never, answer);
      if (!answer.ending) throw vendorError(vendor, 'malformed');
      return;
    }
    await response.readEvents((data) => {
      if (!data.startsWith('[DONE]')) return format.readEvent(JSON.parse(data) as never, answer);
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
