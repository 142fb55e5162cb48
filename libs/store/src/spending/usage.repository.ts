import { type RawBuilder, sql } from 'kysely';
import type { Database } from '../database';
import { type Cost, COST_COLUMNS, type UsageRow } from './spending.tables';

const COLUMNS = [...COST_COLUMNS, 'calls'] as const;
const COUNTS = ['calls', 'input_tokens', 'output_tokens', 'nano_usd'] as const;

export interface UsageFilter {
  account?: string;
  agent?: string;
  model?: string;
  /** The first day and the last. */
  since?: string;
  until?: string;
}

export type UsageTotal = Pick<UsageRow, (typeof COUNTS)[number]>;

/** `priced_nano_usd` leaves out the rows that have no price, where `nano_usd` is null if there is one. */
export type UsageSums = UsageTotal & { priced_nano_usd: number };
type GroupSums = UsageSums & { name: string; account?: string };

interface Ranking {
  by: 'account' | 'agent' | 'model';
  order: 'tokens' | 'usd';
  limit: number;
}

const sum = (name: string) => sql<number>`cast(coalesce(sum(${sql.ref(name)}), 0) as bigint)`;
const SUMS = [
  sum('calls').as('calls'),
  sum('input_tokens').as('input_tokens'),
  sum('output_tokens').as('output_tokens'),
  sql<number | null>`case when count(nano_usd) = count(*) then ${sum('nano_usd')} end`.as('nano_usd'),
  sum('nano_usd').as('priced_nano_usd'),
] as const;

/** Adds rows, which have `COST_COLUMNS` and then `calls`, to their days. A sum with a null in it stays null. */
export function addToUsage(rows: RawBuilder<unknown>): RawBuilder<unknown> {
  const sums = COUNTS.map((name) => `${name} = model_usage.${name} + excluded.${name}`);
  return sql`insert into model_usage (${sql.raw(COLUMNS.join())}) ${rows}
    on conflict (day, agent_id, model) do update set ${sql.raw(sums.join())}`;
}

export const usageKeyOf = ({ day, agent_id, model }: Cost) => `${day} ${agent_id} ${model}`;

/** Model calls, summed by day, agent and model. */
export class UsageRepository {
  constructor(private readonly db: Database) {}

  /** No two rows may have the same `usageKeyOf`. They are written in its order, so that writers cannot deadlock. */
  async add(rows: readonly UsageRow[]): Promise<void> {
    const values = rows
      .toSorted((a, b) => (usageKeyOf(a) < usageKeyOf(b) ? -1 : 1))
      .map((row) => sql`(${sql.join(COLUMNS.map((name) => row[name]))})`);
    await addToUsage(sql`values ${sql.join(values)}`).execute(this.db);
  }

  /** Oldest first. */
  list(filter: UsageFilter, limit: number, afterId = 0): Promise<(UsageRow & { id: number })[]> {
    return this.matching(filter).selectAll().where('id', '>', afterId).orderBy('id').limit(limit).execute();
  }

  total(filter: UsageFilter): Promise<UsageSums> {
    return this.matching(filter).select(SUMS).executeTakeFirstOrThrow();
  }

  /** In order, and only those that have usage. */
  byDay(filter: UsageFilter): Promise<GroupSums[]> {
    return this.matching(filter).select('day as name').select(SUMS).groupBy('day').orderBy('day').execute();
  }

  /** Largest first. Agents of different keys stay apart, and have their `account`. */
  largest(filter: UsageFilter, { by, order, limit }: Ranking): Promise<GroupSums[]> {
    const columns = by === 'agent' ? (['agent', 'account'] as const) : [by];
    const sizes = [sql`sum(input_tokens + output_tokens) desc`, sql`priced_nano_usd desc`];
    return this.matching(filter)
      .select(sql.ref<string>(by).as('name'))
      .$if(by === 'agent', (query) => query.select('account'))
      .select(SUMS)
      .groupBy(columns)
      .orderBy(
        sql.join([
          ...(order === 'usd' ? sizes.reverse() : sizes),
          ...columns.map((column) => sql.ref(column)),
        ]),
      )
      .limit(limit)
      .execute();
  }

  /** Deletes some of the rows before that day, and says whether there were any. */
  async prune(day: string): Promise<boolean> {
    const old = this.db.selectFrom('model_usage').select('id').where('day', '<', day).limit(1000);
    const result = await this.db.deleteFrom('model_usage').where('id', 'in', old).executeTakeFirstOrThrow();
    return result.numDeletedRows > 0;
  }

  private matching({ account, agent, model, since, until }: UsageFilter) {
    return this.db
      .selectFrom('model_usage')
      .where((eb) => eb.and({ account, agent, model }))
      .$if(since !== undefined, (query) => query.where('day', '>=', since!))
      .$if(until !== undefined, (query) => query.where('day', '<=', until!));
  }
}
