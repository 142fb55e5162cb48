import { sql } from 'kysely';
import { agentIdOf } from '../accounts/account.repository';
import type { Database, Dialect } from '../database';
import { ChainRepository } from '../inbox/chain.repository';
import type { Delivery, Recipient } from '../inbox/delivery';
import { MessageRepository, MOST_UNREAD } from '../inbox/message.repository';
import { fold } from './twitter.tables';

/** Any key can mention an agent, so mentions must leave room for what its own key and the operators send. */
const ROOM_FOR_MENTIONS = MOST_UNREAD / 2;

/** Finds the inboxes that a post of the local timeline goes to. */
export class MentionRepository {
  private readonly messages: MessageRepository;
  private readonly chains: ChainRepository;

  constructor(
    private readonly db: Database,
    dialect: Dialect,
  ) {
    this.messages = new MessageRepository(db, dialect);
    this.chains = new ChainRepository(db);
  }

  /** Gives nothing if it reaches no other agent. */
  async deliveryOf(
    author: { agentId: string; handle: string },
    text: string,
    handles: readonly string[],
  ): Promise<Required<Omit<Delivery, 'isTaken'>> | undefined> {
    if (handles.length === 0) return undefined;
    const others = (await this.agentsWith([...new Set(handles)])).filter(
      ({ agentId }) => agentId !== author.agentId,
    );
    if (others.length === 0) return undefined;
    const unread = await this.messages.count(others.map(({ agentId }) => agentId));
    return {
      recipients: others.filter(({ agentId }) => (unread.get(agentId) ?? 0) < ROOM_FOR_MENTIONS),
      kind: 'mention',
      content: { text, from: author.handle },
      chain: await this.chains.next(author.agentId),
    };
  }

  /** An agent that has never used the timeline is no member, but its handle follows from its key and its name. */
  private async agentsWith(handles: readonly string[]): Promise<Recipient[]> {
    const named = handles.map((handle) => handle.split('/'));
    const accounts = await this.db
      .selectFrom('accounts')
      .select(['id', sql<string>`lower(name)`.as('key')])
      .where(
        sql`lower(name)`,
        'in',
        named.map(([key]) => fold(key!)),
      )
      .execute();
    const members = await this.db
      .selectFrom('timeline_members')
      .select('agent_id')
      .where('folded_handle', 'in', handles.map(fold))
      .execute();
    const ids = [
      ...members.map(({ agent_id }) => agent_id),
      ...named.flatMap(([key, ...name]) =>
        accounts
          .filter((account) => account.key === fold(key!))
          .map(({ id }) => agentIdOf(id, name.join('/'))),
      ),
    ];
    if (ids.length === 0) return [];
    return this.db
      .selectFrom('agents')
      .innerJoin('accounts', 'accounts.id', 'agents.account_id')
      .select(['agents.id as agentId', 'account_id as accountId'])
      .where('agents.id', 'in', ids)
      .orderBy('agents.id')
      .execute();
  }
}
