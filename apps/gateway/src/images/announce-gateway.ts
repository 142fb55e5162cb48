import type { Settings } from '@world/config';
import type { Store } from '@world/store';

/** Tells workers where to point the URLs of stored pictures. Call it once the port is known. */
export async function announceGateway({ server, jobs }: Settings, store: Store): Promise<void> {
  if (jobs.redisUrl) await store.images.announceGateway(server.linkUrl);
}
