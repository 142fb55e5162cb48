import { MB } from '@world/common';
import type { Settings } from '@world/config';
import { CommandError, type Picture as ShownPicture } from '@world/sdk';
import { gatewayUrl, type Image, type ImageRepository, IMAGES_ROUTE } from '@world/store';
import { download, parseWebUrl } from '@world/web';
import { imageTypeOf } from '../image-type';
import type { Caller, Picture } from './twitter';

const MOST_STILL_BYTES = 5 * MB;
export const MOST_GIF_BYTES = 15 * MB;

export const tooLarge = () =>
  new CommandError('The image is too large: the limit is 5 MB, or 15 MB for a GIF.');

export function requireAllowedSize({ type, bytes }: Image): void {
  if (type !== 'image/gif' && bytes.length > MOST_STILL_BYTES) throw tooLarge();
}

/** The name that a picture at this address would have in the store. */
export function storedNameIn(url: URL): string | undefined {
  const [folder, name] = url.pathname.split('/').slice(-2);
  return folder === IMAGES_ROUTE ? name : undefined;
}

/** Gets the picture of a `--media_url`: from the store if it is ours, else through the address guard. */
export class Pictures {
  constructor(
    private readonly settings: Settings,
    private readonly images: ImageRepository,
  ) {}

  async fetch(address: string, caller: Caller): Promise<Picture> {
    const url = parseWebUrl(address);
    const picture = (await this.stored(url)) ?? (await this.downloaded(url, caller));
    requireAllowedSize(picture);
    return picture;
  }

  /** What `fetch` would give, for an operator. Another host is not asked. */
  async show(address: string | undefined): Promise<ShownPicture | undefined> {
    if (!address) return undefined;
    const url = parseWebUrl(address);
    const image = await this.lookUp(url, (name) => this.images.describe(name));
    if (!image) return { url: url.href };
    return { type: image.type, read: async () => (await this.stored(url))!.bytes };
  }

  /** It comes with the URL that it was stored under, so that its name cannot vouch for another host. */
  private async stored(url: URL): Promise<Picture | undefined> {
    const image = await this.lookUp(url, (name) => this.images.find(name));
    return image && { ...image, isOwn: true };
  }

  /** Nothing if the address is another host's. */
  private async lookUp<Found>(
    url: URL,
    find: (name: string) => Promise<Found | undefined>,
  ): Promise<Found | undefined> {
    const name = storedNameIn(url);
    if (name === undefined) return undefined;
    const image = await find(name);
    if (image) return image;

    const ours = `${await gatewayUrl(this.settings, this.images)}/${IMAGES_ROUTE}/`;
    if (!url.href.startsWith(ours)) return undefined;
    throw new CommandError(
      'That image has expired, or never existed. Make a new one with meme generate, or give its path.',
    );
  }

  private async downloaded(address: URL, { agent, signal }: Caller): Promise<Picture> {
    const { url, bytes } = await download(address.href, {
      maxBytes: MOST_GIF_BYTES,
      allowHosts: this.settings.web.allowHosts,
      accept: 'image/png, image/jpeg, image/gif, image/webp, */*;q=0.1',
      timeoutMs: this.settings.twitter.timeoutSeconds * 1000,
      signal,
      account: agent.account,
    });
    const type = imageTypeOf(bytes);
    if (!type) throw new CommandError('--media_url does not lead to a PNG, JPEG, GIF or WebP image.');
    return { url, type, bytes, isOwn: false };
  }
}
