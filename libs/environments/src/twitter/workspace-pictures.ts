import { DAY_MS, formatSize } from '@world/common';
import type { Settings } from '@world/config';
import { type Command, CommandError, type Content } from '@world/sdk';
import { gatewayUrl, type Image, IMAGES_ROUTE, type Store } from '@world/store';
import { createHmac } from 'node:crypto';
import { bufferOf } from '../buffer-of';
import { imageTypeOf } from '../image-type';
import { isPath } from './media-path';
import { MOST_GIF_BYTES, requireAllowedSize, storedNameIn, tooLarge } from './pictures';

/** Longer than the names of other stored pictures, which tells them apart. */
const NAME_DIGITS = 40;
const COPY = new RegExp(`/${IMAGES_ROUTE}/([0-9a-f]{${NAME_DIGITS}}\\.[a-z]+)$`);

/** One spelling for a copy, whose URL changes with the gateway's address. */
export function identityOf(mediaUrl: string): string {
  return COPY.exec(mediaUrl)?.[1] ?? mediaUrl;
}

/** Copies a picture out of the workspace as its command is submitted, so that what is approved is what goes out. */
export class WorkspacePictures {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
  ) {}

  /** The hooks of a command that takes `--media_url`. */
  hooks(keptDays: number): Pick<Command, 'prepare' | 'preview'> {
    return {
      prepare: async (input, { agent, files }) => {
        const path = input.flags.media_url;
        if (path === undefined || !isPath(path)) return input;
        const url = await this.keep(await pictureIn(await files.read(path)), agent.id, keptDays);
        return { ...input, flags: { ...input.flags, media_url: url } };
      },
      preview: ({ flags }) => this.describe(flags.media_url),
    };
  }

  /** The same agent's same picture gets the same name, so that a repeated post is known as one. */
  private async keep(image: Image, agentId: string, days: number): Promise<string> {
    const { images, installationId } = this.store;
    const digest = createHmac('sha256', installationId).update(agentId).update(image.bytes).digest('hex');
    const baseUrl = await gatewayUrl(this.settings, images);
    return images.add(image, baseUrl, Date.now() + days * DAY_MS, agentId, digest.slice(0, NAME_DIGITS));
  }

  private async describe(mediaUrl = ''): Promise<string | undefined> {
    const name = URL.canParse(mediaUrl) && storedNameIn(new URL(mediaUrl));
    const image = name && (await this.store.images.describe(name));
    if (!image) return undefined;
    return `With this picture, which cannot change (${image.type}, ${formatSize(image.size)}): ${image.url}`;
  }
}

async function pictureIn(content: Content): Promise<Image> {
  const bytes = await bufferOf(content, MOST_GIF_BYTES);
  if (!bytes) throw tooLarge();
  const type = imageTypeOf(bytes);
  if (!type) throw new CommandError('The file of --media_url is not a PNG, JPEG, GIF or WebP image.');
  requireAllowedSize({ type, bytes });
  return { type, bytes };
}
