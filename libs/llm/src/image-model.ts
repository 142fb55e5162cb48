import type { Vendor } from '@world/http';
import type OpenAI from 'openai';
import type { ModelConfig } from './chat-model';
import { Host } from './host';
import { openai } from './protocols/openai';
import type { OpenAiClient } from './sdk/openai-client';

/** A picture comes in one piece after minutes of silence, so the caller's signal is what ends the wait. */
const SILENCE_MS = 7_200_000;

export interface ImageRequest {
  prompt: string;
  quality: string;
  signal: AbortSignal;
}

export interface ImageReply {
  /** Empty if the vendor sent no picture. */
  bytes: Buffer;
  tokens: number;
}

/** OpenAI Images. It never retries a failure, and rejects with a `VendorError` or the signal's reason. */
export class ImageModel {
  readonly vendor: Vendor;
  private readonly host: Host<OpenAiClient>;

  constructor(private readonly config: ModelConfig & { model: string }) {
    this.vendor = {
      name: 'OpenAI Images',
      model: config.model,
      settings: config.names,
      secrets: [config.apiKey],
    };
    this.host = new Host({ ...openai, quirksIn: undefined }, config);
  }

  /** Draws a square JPEG. */
  generate({ prompt, quality, signal }: ImageRequest): Promise<ImageReply> {
    const order: OpenAI.ImageGenerateParamsNonStreaming = {
      model: this.config.model,
      prompt,
      size: '1024x1024',
      // The API has more levels than the SDK's types.
      quality: quality as OpenAI.ImageGenerateParams['quality'],
      output_format: 'jpeg',
    };
    return this.host.call({
      vendor: this.vendor,
      silenceMs: SILENCE_MS,
      signal,
      send: (client) => client.images.generate(order, { signal }).asResponse(),
      read: async (response) => {
        const { data, usage } = JSON.parse(await response.text()) as OpenAI.ImagesResponse;
        return { bytes: Buffer.from(data?.[0]?.b64_json ?? '', 'base64'), tokens: usage?.total_tokens ?? 0 };
      },
    });
  }

  /** Whether the host's list of models has this one. Asking spends nothing. */
  isListed(signal: AbortSignal): Promise<boolean> {
    return this.host.call({
      vendor: this.vendor,
      silenceMs: SILENCE_MS,
      signal,
      send: (client) => client.listModels(signal),
      read: async (response) => (await response.text()).includes(`"${this.config.model}"`),
    });
  }
}
