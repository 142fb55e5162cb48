import { agentIdOf } from '../accounts/account.repository';
import type { Database } from '../database';

/** How much each agent keeps in the database. */
export class StorageRepository {
  constructor(private readonly db: Database) {}

  /** The bytes of all of a key's agents. Its agent with no name may not be registered yet, so the caller gives that one's id. */
  async usedBy(accountId: string, unnamedAgentId: string): Promise<number> {
    const agents = this.db
      .selectFrom('agents')
      .select('id')
      .where('account_id', '=', accountId)
      .unionAll(this.db.selectNoFrom((eb) => eb.val(unnamedAgentId).as('id')));
    const { bytes } = await this.db
      .selectFrom('storage')
      .select((eb) => eb.fn.sum('bytes').as('bytes'))
      .where('agent_id', 'in', agents)
      .executeTakeFirstOrThrow();
    return Number(bytes);
  }

  /** The same for every key whose registered agents keep anything, by its id. */
  async usedByEach(): Promise<Map<string, number>> {
    const rows = await this.db
      .selectFrom('storage')
      .innerJoin('agents', 'agents.id', 'storage.agent_id')
      .select((eb) => ['account_id', eb.fn.sum('bytes').as('bytes')])
      .groupBy('account_id')
      .execute();
    return new Map(rows.map(({ account_id, bytes }) => [account_id, Number(bytes)]));
  }

  /** The same for a command, which knows its key only by name. */
  async usedByName(name: string): Promise<number> {
    const account = await this.db
      .selectFrom('accounts')
      .select('id')
      .where('name', '=', name)
      .executeTakeFirst();
    return account ? this.usedBy(account.id, agentIdOf(account.id, '')) : 0;
  }
}
