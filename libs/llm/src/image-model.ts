import type { Vendor } from '@world/http';
import type OpenAI from 'openai';
import type { ModelConfig, TokenCounts } from './chat-model';
import { Host } from './host';
import type { Meter } from './meter';
import { openai } from './protocols/openai';
import { wasFree } from './reported-error';
import type { OpenAiClient } from './sdk/openai-client';
import { estimateTokens, isCount, mostInputTokens } from './token-counts';

/** A picture comes in one piece after minutes of silence, so the caller's signal is what ends the wait. */
const SILENCE_MS = 7_200_000;
/** The API takes no token cap. `estimate` is for a picture whose usage is not reported. */
const PICTURE_TOKENS = { most: 16_000, estimate: 4000 };

interface ImageRequest {
  prompt: string;
  quality: string;
  signal: AbortSignal;
  meter: Meter;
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

  /** Draws a square JPEG. The bytes are empty if the vendor sent no picture. */
  generate(request: ImageRequest): Promise<Buffer> {
    const { prompt, signal, meter } = request;
    return meter({
      model: this.config.model,
      signal,
      bound: () => ({
        inputTokens: mostInputTokens({ messages: [{ role: 'user', content: prompt }] }),
        outputTokens: PICTURE_TOKENS.most,
        leastOutputTokens: PICTURE_TOKENS.most,
      }),
      run: async ({ report }) => {
        const { bytes, usage } = await this.draw(request).catch((error: unknown) => {
          if (!wasFree(error)) report(countsOf(prompt));
          throw error;
        });
        report(countsOf(prompt, usage));
        return bytes;
      },
    });
  }

  private draw({ prompt, quality, signal }: ImageRequest) {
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
        return { bytes: Buffer.from(data?.[0]?.b64_json ?? '', 'base64'), usage };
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

function countsOf(prompt: string, usage?: Partial<OpenAI.ImagesResponse.Usage> | null): TokenCounts {
  const { input_tokens: input, total_tokens: total } = usage ?? {};
  if (!isCount(total)) return { inputTokens: estimateTokens(prompt), outputTokens: PICTURE_TOKENS.estimate };
  const inputTokens = isCount(input) && input < total ? input : 0;
  return { inputTokens, outputTokens: total - inputTokens };
}
