import { HOUR_MS } from '@world/common';
import type { ModelChoice, Settings } from '@world/config';
import { vendorError } from '@world/http';
import { ImageModel } from '@world/llm';
import { gatewayUrl, type ImageRepository } from '@world/store';
import { imageTypeOf } from '../image-type';
import { type Idea, type MakerContext, type Meme, type MemeMaker, promptFor } from './meme-maker';

/** OpenAI Images gives bytes and no URL, so the store keeps the picture and the gateway serves it. */
export class OpenAiImages implements MemeMaker {
  private readonly model: ImageModel;

  constructor(
    openAi: ModelChoice,
    private readonly settings: Settings,
    private readonly images: ImageRepository,
  ) {
    const names = { ...openAi.names, model: 'MEME_IMAGE_MODEL' };
    this.model = new ImageModel({ ...openAi, model: settings.meme.imageModel, names });
  }

  async make(idea: Idea, { agent, signal, meter }: MakerContext): Promise<Meme> {
    const { meme } = this.settings;
    const bytes = await this.model.generate({
      prompt: promptFor(idea),
      quality: meme.imageQuality,
      signal,
      meter,
    });
    const type = imageTypeOf(bytes);
    if (!type) throw vendorError(this.model.vendor, bytes.length === 0 ? 'empty' : 'malformed');

    const baseUrl = await gatewayUrl(this.settings, this.images);
    const expiresAt = Date.now() + Math.round(meme.keepHours * HOUR_MS);
    return { url: await this.images.add({ type, bytes }, baseUrl, expiresAt, agent.id), expiresAt };
  }

  async probe(signal: AbortSignal): Promise<string> {
    const doubt = (await this.model.isListed(signal))
      ? ''
      : ', which it does not list (see MEME_IMAGE_MODEL)';
    return `OpenAI's API answers. Images will ask for ${this.settings.meme.imageModel}${doubt}.`;
  }
}
