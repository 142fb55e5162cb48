import { sql } from 'kysely';
import type { Database, Dialect } from '../database';
import { writeTogether } from '../write-together';
import { fold } from './twitter.tables';

export interface Member {
  id: number;
  handle: string;
}

export interface MemberCounts {
  followers: number;
  following: number;
  posts: number;
}

/** Who is on the local timeline, and who follows whom. */
export class MemberRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /**
   * The agent's membership, made on its first visit. If another agent has the handle, that one's key was revoked
   * and the name given out again: it keeps its posts, followers and mentions, as `handle~id`.
   */
  async join(agentId: string, handle: string): Promise<Member> {
    const own = this.members().where('agent_id', '=', agentId);
    const known = await own.executeTakeFirst();
    if (known) return known;

    const former = await this.members()
      .where('handle', '=', handle)
      .where('agent_id', '!=', agentId)
      .executeTakeFirst();
    if (former) await this.rename(former, `${handle}~${former.id}`);
    await this.db
      .insertInto('timeline_members')
      .values({ agent_id: agentId, handle, folded_handle: fold(handle) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return own.executeTakeFirstOrThrow();
  }

  /** Letter case only counts between handles that differ in nothing else. */
  async find(handle: string): Promise<Member | undefined> {
    const alike = await this.members()
      .where('folded_handle', '=', fold(handle))
      .orderBy('id', 'desc')
      .execute();
    return alike.find((member) => member.handle === handle) ?? alike[0];
  }

  counts(id: number): Promise<MemberCounts> {
    const count = this.db.fn.countAll<number>().as('count');
    const follows = this.db.selectFrom('timeline_follows').select(count);
    const posts = this.db.selectFrom('timeline_posts').select(count);
    return this.db
      .selectNoFrom([
        follows.where('followed_id', '=', id).as('followers'),
        follows.where('follower_id', '=', id).as('following'),
        posts.where('author_id', '=', id).as('posts'),
      ])
      .$castTo<MemberCounts>()
      .executeTakeFirstOrThrow();
  }

  async follow(followerId: number, followedId: number): Promise<void> {
    await this.db
      .insertInto('timeline_follows')
      .values({ follower_id: followerId, followed_id: followedId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async unfollow(followerId: number, followedId: number): Promise<void> {
    await this.db
      .deleteFrom('timeline_follows')
      .where('follower_id', '=', followerId)
      .where('followed_id', '=', followedId)
      .execute();
  }

  private members() {
    return this.db.selectFrom('timeline_members').select(['id', 'handle']);
  }

  private async rename(member: Member, handle: string): Promise<void> {
    await writeTogether(
      this.db,
      this.dialect,
      this.db
        .updateTable('timeline_members')
        .set({ handle, folded_handle: fold(handle) })
        .where('id', '=', member.id)
        .where('handle', '=', member.handle)
        .returning('folded_handle'),
      sql`update timeline_mentions set folded_handle = written.folded_handle from written
        where timeline_mentions.folded_handle = ${fold(member.handle)}`,
    );
  }
}
