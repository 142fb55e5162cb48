import { type Selectable, sql } from 'kysely';
import type { Database, Dialect } from '../database';
import { writeTogether } from '../write-together';
import { type Delivery, deliveryOfWritten } from './delivery';
import type { InboxMessage, InboxTables, MessageContent, MessageState } from './inbox.tables';

/** An inbox with this many unread messages is full. */
export const MOST_UNREAD = 200;
/** Spelled as in the index, since a planner cannot match a partial index to a parameter. */
export const IS_UNREAD = sql<boolean>`state <> 'read'`;
const ROWS_PER_DELETE = 1000;

/** What has arrived in agents' inboxes. */
export class MessageRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** The caller must have checked that the inbox has room. */
  async deliver(delivery: Delivery): Promise<void> {
    const noSource = sql<{ id: null }>`select cast(null as text) as id`;
    await writeTogether(this.db, this.dialect, noSource, ...deliveryOfWritten(delivery));
  }

  /** How many messages in these states each of these agents has, if any. Default: all that are unread. */
  async count(agentIds: readonly string[], states?: readonly MessageState[]): Promise<Map<string, number>> {
    const rows = await this.db
      .selectFrom('inbox_messages')
      .select((eb) => ['agent_id', eb.fn.countAll<number>().as('count')])
      .where('agent_id', 'in', agentIds)
      .where(IS_UNREAD)
      .$if(states !== undefined, (query) => query.where('state', 'in', states!))
      .groupBy('agent_id')
      .execute();
    return new Map(rows.map(({ agent_id, count }) => [agent_id, count]));
  }

  async isFull(agentId: string): Promise<boolean> {
    return ((await this.count([agentId])).get(agentId) ?? 0) >= MOST_UNREAD;
  }

  /** Unread messages in these states, oldest first. */
  async oldest(agentId: string, states: readonly MessageState[], limit: number): Promise<InboxMessage[]> {
    const query = this.of(agentId).where(IS_UNREAD).where('state', 'in', states);
    return (await query.orderBy('id').limit(limit).execute()).map(messageOf);
  }

  /** Unread first, and then newest first. */
  async list(agentId: string, limit: number, offset: number): Promise<InboxMessage[]> {
    const query = this.of(agentId).orderBy(IS_UNREAD, 'desc').orderBy('id', 'desc');
    return (await query.limit(limit).offset(offset).execute()).map(messageOf);
  }

  /** Newest first, read or not. */
  async newest(
    agentId: string,
    { before, limit }: { before?: number; limit: number },
  ): Promise<InboxMessage[]> {
    const query = this.of(agentId).$if(before !== undefined, (all) => all.where('id', '<', before!));
    return (await query.orderBy('id', 'desc').limit(limit).execute()).map(messageOf);
  }

  async find(agentId: string, id: number): Promise<InboxMessage | undefined> {
    const row = await this.of(agentId).where('id', '=', id).executeTakeFirst();
    return row && messageOf(row);
  }

  /** A message that has been read keeps that state. */
  async mark(ids: readonly number[], state: 'listed' | 'read'): Promise<void> {
    if (ids.length === 0) return;
    await this.db
      .updateTable('inbox_messages')
      .set({ state })
      .where('id', 'in', ids)
      .where(IS_UNREAD)
      .execute();
  }

  /** Marks what the outcome of this job holds: these messages, or the answer to its question. */
  async markHeldBy(
    job: { id: string; agentId: string },
    state: 'new' | 'read',
    ids: readonly number[] = [],
  ): Promise<void> {
    await this.db
      .updateTable('inbox_messages')
      .set({ state })
      .where('agent_id', '=', job.agentId)
      .$if(state === 'read', (query) => query.where(IS_UNREAD))
      .where((eb) => (ids.length > 0 ? eb('id', 'in', ids) : eb.and({ kind: 'answer', source_id: job.id })))
      .execute();
  }

  /** Gives each new message to one caller only. */
  announce(agentId: string): Promise<{ id: number }[]> {
    return this.db
      .updateTable('inbox_messages')
      .set({ state: 'announced' })
      .where('agent_id', '=', agentId)
      .where(IS_UNREAD)
      .where('state', '=', 'new')
      .returning('id')
      .execute();
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom('inbox_messages').where('id', '=', id).execute();
  }

  async removeUnreadMentions(agentId: string): Promise<void> {
    await this.db
      .deleteFrom('inbox_messages')
      .where((eb) => eb.and({ agent_id: agentId, kind: 'mention' }))
      .where(IS_UNREAD)
      .execute();
  }

  /** Deletes some of the messages that came before then, and says whether more may be left. */
  async prune(before: number): Promise<boolean> {
    const old = this.db.selectFrom('inbox_messages').select('id').where('created_at', '<', before);
    const { numDeletedRows } = await this.db
      .deleteFrom('inbox_messages')
      .where('id', 'in', old.limit(ROWS_PER_DELETE))
      .executeTakeFirstOrThrow();
    return numDeletedRows >= ROWS_PER_DELETE;
  }

  private of(agentId: string) {
    return this.db.selectFrom('inbox_messages').selectAll().where('agent_id', '=', agentId);
  }
}

function messageOf(row: Selectable<InboxTables['inbox_messages']>): InboxMessage {
  const { id, kind, source_id: sourceId, state, created_at: createdAt } = row;
  return { ...(JSON.parse(row.content) as MessageContent), id, kind, sourceId, state, createdAt };
}
