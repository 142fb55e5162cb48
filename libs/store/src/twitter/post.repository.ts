import { sql } from 'kysely';
import { contains } from '../contains';
import type { Database, Dialect } from '../database';
import { type Delivery, deliveryOfWritten } from '../inbox/delivery';
import { writeTogether } from '../write-together';
import { fold } from './twitter.tables';

export interface TimelinePost {
  id: number;
  /** Its place in a list, for `before`. A repost has the original's id and a place of its own. */
  position: number;
  author: string;
  text: string;
  createdAt: number;
  mediaUrl: string | null;
  replyTo: number | null;
  rootId: number | null;
  repostedBy: string | null;
  likes: number;
  reposts: number;
  replies: number;
}

export interface NewTimelinePost {
  authorId: number;
  text: string;
  mediaUrl?: string;
  parent?: Pick<TimelinePost, 'id' | 'rootId'>;
  /** The handles whose mentions it appears in. */
  mentions: readonly string[];
  /** To the inboxes of those agents. */
  delivery?: Delivery;
}

/** Every condition that is given must hold. */
export interface PostFilter {
  /** Posted or reposted by this member. */
  by?: number;
  /** Posted or reposted by this member, or by those whom it follows. */
  homeOf?: number;
  mentioning?: string;
  /** Replies in the thread that this post began. */
  under?: number;
  /** Holds each of these, in any letter case. */
  phrases?: readonly string[];
  before?: number;
}

/** The posts of the local timeline, with their likes and reposts. */
export class PostRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  async add({ authorId, text, mediaUrl, parent, mentions, delivery }: NewTimelinePost): Promise<number> {
    const insert = this.db
      .insertInto('timeline_posts')
      .values({
        ...rowOf(authorId, text),
        media_url: mediaUrl,
        reply_to: parent?.id,
        root_id: parent?.rootId ?? parent?.id,
      })
      .returning('id')
      // Two agents that mention each other would lock their storage counts in opposite orders.
      .$if(this.dialect === 'postgres' && delivery !== undefined, (query) =>
        query.returning(sql`pg_advisory_xact_lock(hashtext('mentions'))`.as('turn')),
      );
    const handles = [...new Set(mentions.map(fold))].map((handle) => sql`(${handle})`);
    const mention = sql`insert into timeline_mentions (folded_handle, post_id)
      select column1, written.id from written, (values ${sql.join(handles)}) as handles`;
    const following = handles.length > 0 ? [mention, ...(delivery ? deliveryOfWritten(delivery) : [])] : [];
    const [post] = await writeTogether(this.db, this.dialect, insert, ...following);
    return post!.id;
  }

  async find(id: number): Promise<TimelinePost | undefined> {
    const row = await this.entries()
      .where('entry.id', '=', id)
      .where('entry.repost_of', 'is', null)
      .executeTakeFirst();
    return row && withText(row);
  }

  /** Newest first. */
  async list(filter: PostFilter, limit: number): Promise<TimelinePost[]> {
    const { by, homeOf, mentioning, under, phrases = [], before } = filter;
    let query = this.entries();
    if (by !== undefined) query = query.where('entry.author_id', '=', by);
    if (under !== undefined) query = query.where('entry.root_id', '=', under);
    if (before !== undefined) query = query.where('entry.id', '<', before);
    if (homeOf !== undefined) {
      const followed = this.db
        .selectFrom('timeline_follows')
        .select('followed_id')
        .where('follower_id', '=', homeOf);
      query = query.where((is) => is('entry.author_id', '=', homeOf).or('entry.author_id', 'in', followed));
    }
    if (mentioning !== undefined) {
      const mentions = this.db.selectFrom('timeline_mentions').select('post_id');
      query = query.where('entry.id', 'in', mentions.where('folded_handle', '=', fold(mentioning)));
    }
    for (const phrase of phrases) query = query.where(contains('entry.folded_text', fold(phrase)));
    return (await query.orderBy('entry.id', 'desc').limit(limit).execute()).map(withText);
  }

  /** Their replies stay. The posts themselves go last, so that a deletion which was cut short can be repeated. */
  async delete(...ids: number[]): Promise<void> {
    await this.db.deleteFrom('timeline_likes').where('post_id', 'in', ids).execute();
    await this.db.deleteFrom('timeline_mentions').where('post_id', 'in', ids).execute();
    const sources = sql.join(ids.map(String));
    await sql`delete from inbox_messages where kind = 'mention' and source_id in (${sources})`.execute(
      this.db,
    );
    await this.db
      .deleteFrom('timeline_posts')
      .where((is) => is('id', 'in', ids).or('repost_of', 'in', ids))
      .execute();
  }

  async like(postId: number, memberId: number): Promise<void> {
    await this.db
      .insertInto('timeline_likes')
      .values({ post_id: postId, member_id: memberId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async unlike(postId: number, memberId: number): Promise<void> {
    await this.db
      .deleteFrom('timeline_likes')
      .where('post_id', '=', postId)
      .where('member_id', '=', memberId)
      .execute();
  }

  async repost(postId: number, memberId: number): Promise<void> {
    await this.db
      .insertInto('timeline_posts')
      .values({ ...rowOf(memberId, ''), repost_of: postId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async unrepost(postId: number, memberId: number): Promise<void> {
    await this.db
      .deleteFrom('timeline_posts')
      .where('repost_of', '=', postId)
      .where('author_id', '=', memberId)
      .execute();
  }

  /** Each `entry` of the timeline with the `post` that it shows: itself, or what it reposts. */
  private entries() {
    const countOf = (table: string, column: string) =>
      sql<number>`(select count(*) from ${sql.table(table)} where ${sql.ref(column)} = post.id)`;
    return this.db
      .selectFrom('timeline_posts as entry')
      .innerJoin('timeline_posts as post', (join) =>
        join.on('post.id', '=', sql<number>`coalesce(entry.repost_of, entry.id)`),
      )
      .innerJoin('timeline_members as author', 'author.id', 'post.author_id')
      .leftJoin('timeline_members as reposter', (join) =>
        join.onRef('reposter.id', '=', 'entry.author_id').on('entry.repost_of', 'is not', null),
      )
      .select([
        'post.id',
        'entry.id as position',
        'author.handle as author',
        'post.text',
        'post.created_at as createdAt',
        'post.media_url as mediaUrl',
        'post.reply_to as replyTo',
        'post.root_id as rootId',
        'reposter.handle as repostedBy',
        countOf('timeline_likes', 'post_id').as('likes'),
        countOf('timeline_posts', 'repost_of').as('reposts'),
        countOf('timeline_posts', 'reply_to').as('replies'),
      ]);
  }
}

function rowOf(authorId: number, text: string) {
  return { author_id: authorId, text: JSON.stringify(text), folded_text: fold(text), created_at: Date.now() };
}

function withText(row: TimelinePost): TimelinePost {
  return { ...row, text: JSON.parse(row.text) as string };
}
