import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';
import { agentIdOf } from '../accounts/account.repository';
import type { Dialect } from '../database';
import type { Migration } from './migration';
import { countTowardsStorage, createTrigger } from './storage-triggers';

const required = (column: ColumnDefinitionBuilder) => column.notNull();

export const createHostedAgents: Migration = async (db, dialect) => {
  await db.schema
    .createTable('hosted_agents')
    .addColumn('agent_id', 'text', (column) => column.primaryKey())
    .addColumn('account_id', 'text', required)
    .addColumn('definition', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('version', 'integer', required)
    .execute();

  const statements = [
    'create index hosted_agents_by_account on hosted_agents (account_id)',
    ...countTowardsStorage(dialect, 'hosted_agents', ['definition']),
    ...wakeAfterPauses(dialect),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
  await registerUnnamedAgents(db);
};

/** The runs and messages that a pause has held back are taken up when it ends or its key goes, with no polling meanwhile. */
function wakeAfterPauses(dialect: Dialect): string[] {
  const wake = (condition: string) =>
    `update timers set next_at = 0, due_at = case when claim is null then 0 else due_at end
     where id in (
       select id from timers where queue in ('agent.runs', 'agent.triggers') and ${condition}
       order by id ${dialect === 'postgres' ? 'for update' : ''})`;
  // A run that waits for a job goes on waiting after a resume.
  const wakeParked = (condition: string) => wake(`job_id is null and ${condition}`);
  const resumed = { event: 'update of paused', when: 'old.paused = 1 and new.paused = 0' };
  const ofAgent =
    'id in (select new.id union all select id from runs where agent_id = new.id and ended_at is null)';
  return [
    { name: 'agent_resumed', table: 'agents', ...resumed, statement: wakeParked(ofAgent) },
    { name: 'key_resumed', table: 'accounts', ...resumed, statement: wakeParked('account_id = new.id') },
    { name: 'key_revoked', table: 'accounts', event: 'delete', statement: wake('account_id = old.id') },
    {
      name: 'all_resumed',
      table: 'installation',
      event: 'delete',
      when: "old.name = 'paused'",
      statement: wakeParked('true'),
    },
  ].flatMap((trigger) => createTrigger(dialect, trigger));
}

/** Earlier releases gave a key's agent with no name no row. It has been seen if it left data or an audit row. */
async function registerUnnamedAgents(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ id: string; ran: string | null }>`
    select id, ran from accounts
    left join (select account as ran, max(at) as at from audit where agent = '' group by account) as latest
      on ran = name and latest.at >= created_at`.execute(db);
  for (const { id: accountId, ran } of rows) {
    const id = agentIdOf(accountId, '');
    await sql`insert into agents (id, account_id, name) select ${id}, ${accountId}, ''
      where ${sql.lit(ran !== null)} or exists (select 1 from storage where agent_id = ${id})`.execute(db);
  }
}
