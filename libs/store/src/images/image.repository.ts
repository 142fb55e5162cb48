import { sql } from 'kysely';
import { randomBytes } from 'node:crypto';
import type { Database } from '../database';

/** The gateway's route for stored pictures. */
export const IMAGES_ROUTE = 'images';

const NAME = /^[0-9a-f]{32,64}\.[a-z]+$/;
const GATEWAY_URL = 'gateway_url';

export interface Image {
  /** Its media type, such as `image/png`. */
  type: string;
  bytes: Buffer;
}

export interface StoredImage extends Image {
  url: string;
  expiresAt: number;
}

/** Pictures that are kept for a time. Whoever knows a picture's URL may see it, so names are unguessable. */
export class ImageRepository {
  constructor(private readonly db: Database) {}

  /**
   * Gives the picture's URL under `baseUrl`. It counts towards this agent's storage. An `id` must stand for these very
   * bytes: a picture that has it already stays, until the later of the two times.
   */
  async add(
    { type, bytes }: Image,
    baseUrl: string,
    expiresAt: number,
    agentId: string,
    id = randomBytes(16).toString('hex'),
  ): Promise<string> {
    const name = `${id}.${type.replace('image/', '')}`;
    const url = `${baseUrl}/${IMAGES_ROUTE}/${name}`;
    const later = sql<number>`case when images.expires_at > excluded.expires_at
      then images.expires_at else excluded.expires_at end`;
    await this.db
      .insertInto('images')
      .values({ name, url, type, bytes, expires_at: expiresAt, agent_id: agentId })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ url, expires_at: later }))
      .execute();
    return url;
  }

  /** By the last part of its URL. An expired picture is not found. */
  async find(name: string): Promise<StoredImage | undefined> {
    if (!NAME.test(name)) return undefined;
    return this.named(name).select(['url', 'type', 'bytes', 'expires_at as expiresAt']).executeTakeFirst();
  }

  /** As `find`, without reading the picture. */
  async describe(name: string): Promise<{ url: string; type: string; size: number } | undefined> {
    if (!NAME.test(name)) return undefined;
    return this.named(name)
      .select(['url', 'type', sql<number>`length(bytes)`.as('size')])
      .executeTakeFirst();
  }

  /** Says how many there were. */
  async removeExpired(): Promise<number> {
    const { numDeletedRows } = await this.db
      .deleteFrom('images')
      .where('expires_at', '<=', Date.now())
      .executeTakeFirstOrThrow();
    return Number(numDeletedRows);
  }

  /** Tells workers, which cannot know it otherwise, where a gateway serves the pictures. */
  async announceGateway(value: string): Promise<void> {
    await this.db
      .insertInto('installation')
      .values({ name: GATEWAY_URL, value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute();
  }

  /** The address that was announced last. */
  async gatewayUrl(): Promise<string | undefined> {
    const row = await this.db
      .selectFrom('installation')
      .select('value')
      .where('name', '=', GATEWAY_URL)
      .executeTakeFirst();
    return row?.value;
  }

  private named(name: string) {
    return this.db.selectFrom('images').where('name', '=', name).where('expires_at', '>', Date.now());
  }
}
