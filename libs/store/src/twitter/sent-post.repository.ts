import { DAY_MS } from '@world/common';
import type { Database } from '../database';

/** The ids of the last day's posts, each under a digest of who sent what where. */
export class SentPostRepository {
  constructor(private readonly db: Database) {}

  async find(digest: string): Promise<string | undefined> {
    const row = await this.db
      .selectFrom('sent_posts')
      .select('post_id')
      .where('digest', '=', digest)
      .where('sent_at', '>', Date.now() - DAY_MS)
      .executeTakeFirst();
    return row?.post_id;
  }

  async add(digest: string, postId: string, sentAt = Date.now()): Promise<void> {
    await this.db
      .deleteFrom('sent_posts')
      .where('sent_at', '<=', Date.now() - DAY_MS)
      .execute();
    await this.db
      .insertInto('sent_posts')
      .values({ digest, post_id: postId, sent_at: sentAt })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async remove(postId: string): Promise<void> {
    await this.db.deleteFrom('sent_posts').where('post_id', '=', postId).execute();
  }
}
