import type { Settings } from '@world/config';
import type { ImageRepository } from './image.repository';

/** Where people find a gateway, for pictures and links. A worker has no address of its own, so it takes the one that a gateway announced. */
export async function gatewayUrl({ server, jobs }: Settings, images: ImageRepository): Promise<string> {
  return server.publicUrl ?? (jobs.redisUrl && (await images.gatewayUrl())) ?? server.linkUrl;
}
