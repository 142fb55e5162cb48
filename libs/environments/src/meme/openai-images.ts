import type { ModelChoice, Settings } from '@world/config';
import {
  callVendor,
  httpError,
  parseJson,
  requireShape,
  type Vendor,
  vendorError,
  type VendorReply,
} from '@world/http';
import type { CommandContext } from '@world/sdk';
import type { ImageRepository } from '@world/store';
import { z } from 'zod';
import { gatewayUrl } from '../gateway-url';
import { imageTypeOf } from '../image-type';
import { type Idea, type Meme, type MemeMaker, promptFor } from './meme-maker';

const HOUR_MS = 3_600_000;

const Generated = z.object({
  data: z.array(z.object({ b64_json: z.string().nullish() })).nullish(),
  usage: z.object({ total_tokens: z.number().optional() }).nullish(),
});

/** OpenAI Images gives bytes and no URL, so the store keeps the picture and the gateway serves it. */
export class OpenAiImages implements MemeMaker {
  private readonly vendor: Vendor;
  private readonly root: string;

  constructor(
    private readonly openAi: ModelChoice,
    private readonly settings: Settings,
    private readonly images: ImageRepository,
  ) {
    const baseUrl = openAi.baseUrl ?? 'https://api.openai.com/v1';
    this.root = new URL(baseUrl).pathname === '/' ? `${baseUrl}/v1` : baseUrl;
    this.vendor = {
      name: 'OpenAI Images',
      model: settings.meme.imageModel,
      settings: { ...openAi.names, model: 'MEME_IMAGE_MODEL' },
      secrets: [openAi.apiKey],
    };
  }

  async make(
    idea: Idea,
    { agent, signal, countTokens }: Pick<CommandContext, 'agent' | 'signal' | 'countTokens'>,
  ): Promise<Meme> {
    const { meme } = this.settings;
    const reply = await this.call('images/generations', signal, {
      model: meme.imageModel,
      prompt: promptFor(idea),
      size: '1024x1024',
      quality: meme.imageQuality,
      output_format: 'jpeg',
    });
    if (reply.status >= 300) throw httpError(this.vendor, reply);

    const { data, usage } = requireShape(this.vendor, Generated, parseJson(reply.body));
    countTokens(usage?.total_tokens ?? 0);
    const bytes = Buffer.from(data?.[0]?.b64_json ?? '', 'base64');
    const type = imageTypeOf(bytes);
    if (!type) throw vendorError(this.vendor, bytes.length === 0 ? 'empty' : 'malformed');

    const baseUrl = await gatewayUrl(this.settings, this.images);
    const expiresAt = Date.now() + Math.round(meme.keepHours * HOUR_MS);
    return { url: await this.images.add({ type, bytes }, baseUrl, expiresAt, agent.id), expiresAt };
  }

  async probe(signal: AbortSignal): Promise<string> {
    const reply = await this.call('models', signal);
    if (reply.status >= 300) throw httpError(this.vendor, reply);
    const { model } = this.vendor;
    const doubt = reply.body.includes(`"${model}"`) ? '' : ', which it does not list (see MEME_IMAGE_MODEL)';
    return `OpenAI's API answers. Images will ask for ${model}${doubt}.`;
  }

  private call(route: string, signal: AbortSignal, body?: object): Promise<VendorReply> {
    const { apiKey } = this.openAi;
    const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined;
    return callVendor(this.vendor, {
      method: body ? 'POST' : 'GET',
      url: `${this.root}/${route}`,
      headers,
      body,
      signal,
    });
  }
}
