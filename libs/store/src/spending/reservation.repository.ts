import type { SpendUnit } from '@world/config';
import { sql } from 'kysely';
import { randomUUID } from 'node:crypto';
import { bigint, type Budget, byPattern, openBudgets, takeFromAll } from '../accounts/budget-statements';
import type { Database, Dialect } from '../database';
import { eventOfWritten, webhooksFor } from '../webhooks/delivery.repository';
import type { ExhaustedCap } from '../webhooks/webhook.tables';
import { forUpdate, writeTogether } from '../write-together';
import { type Cost, COST_COLUMNS } from './spending.tables';
import { addToUsage } from './usage.repository';

/** A limit on tokens or dollars. It is counted in a row of `budgets`, whose pattern no command can have. */
export interface SpendCap extends Budget {
  unit: SpendUnit;
  /** Unset for a key's cap. */
  agentId?: string;
}

export interface CapState<Cap extends SpendCap> {
  cap: Cap;
  /** In the open period, reservations included. */
  used: number;
  /** The part of that which calls under way may still give back. */
  reserved: number;
  endsAt: number;
}

export interface Reservation {
  id: string;
  most: Cost;
  /** The periods that it was taken from. */
  periods: { pattern: string; unit: SpendUnit; openedAt: number }[];
}

type Amounts = Pick<Cost, 'input_tokens' | 'output_tokens' | 'nano_usd'>;

export const spendPattern = (unit: SpendUnit, agentId?: string) => `$${unit}${agentId ? ` ${agentId}` : ''}`;

export function amountOf(unit: SpendUnit, { input_tokens, output_tokens, nano_usd }: Amounts): number {
  return unit === 'usd' ? (nano_usd ?? 0) : input_tokens + output_tokens;
}

/**
 * A call is charged the most that it can cost before it is made, and gets the rest back when it is settled. So a cap
 * holds whatever becomes of the caller, and a reservation that nobody settles stays charged in full.
 */
export class ReservationRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** Gives nothing if a cap has no room, or has never been looked at with `states`. */
  async reserve(caps: readonly SpendCap[], most: Cost, now = Date.now()): Promise<Reservation | undefined> {
    const id = randomUUID();
    const charges = caps.map((cap) => ({ ...cap, amount: amountOf(cap.unit, most) }));
    const values = COST_COLUMNS.map((name) => most[name]).map((value) =>
      typeof value === 'string' ? value : bigint(value),
    );
    const rows = await writeTogether(
      this.db,
      this.dialect,
      takeFromAll(this.dialect, most.account_id, charges, now),
      sql`insert into reservations (id, renewed_at, ${sql.raw(COST_COLUMNS.join())})
        select ${id}, ${bigint(now)}, ${sql.join(values)} where exists (select 1 from written)`,
    );
    const periods = rows.map(({ pattern, opened_at }) => ({
      pattern,
      unit: caps.find((cap) => cap.pattern === pattern)!.unit,
      openedAt: opened_at,
    }));
    return rows.length > 0 ? { id, most, periods } : undefined;
  }

  /** Replaces the most by the real cost, in the periods that are still open. False if that has been done before. */
  async settle({ id, most, periods }: Reservation, cost: Amounts): Promise<boolean> {
    const change = byPattern(periods, ({ unit }) => bigint(amountOf(unit, cost) - amountOf(unit, most)));
    const isOpen = sql`account_id = ${most.account_id}
      and pattern in (${sql.join(periods.map(({ pattern }) => pattern))})
      and opened_at = ${byPattern(periods, ({ openedAt }) => bigint(openedAt))}`;
    // The count locks the rows in the order in which `takeFromAll` does.
    const rows = await writeTogether(
      this.db,
      this.dialect,
      sql<{ id: string }>`delete from reservations where id = ${id} returning id`,
      sql`update budgets set used = used + ${change} where ${isOpen} and 0 < (
        select count(*) from (
          select 1 from budgets where ${isOpen} and exists (select 1 from written)
          order by pattern ${forUpdate(this.dialect)}
        ) as locked
      )`,
    );
    return rows.length > 0;
  }

  /** A reservation that has not been renewed after `liveSince` counts as spent. Makes the rows that are missing. */
  async states<Cap extends SpendCap>(
    accountId: string,
    caps: readonly Cap[],
    liveSince: number,
    now = Date.now(),
  ): Promise<CapState<Cap>[]> {
    const reservedUnder = ({ unit, agentId }: SpendCap) => sql`
      select cast(coalesce(sum(${sql.raw(unit === 'usd' ? 'nano_usd' : 'input_tokens + output_tokens')}), 0) as bigint)
      from reservations where account_id = ${accountId} and renewed_at > ${liveSince}
        ${agentId ? sql`and agent_id = ${agentId}` : sql``}`;
    const patterns = caps.map(({ pattern }) => pattern);
    const rows = await this.db
      .selectFrom('budgets')
      .select(['pattern', 'used', 'opened_at', sql<number>`${byPattern(caps, reservedUnder)}`.as('reserved')])
      .where('account_id', '=', accountId)
      .where('pattern', 'in', patterns)
      .execute();
    if (rows.length < caps.length) await openBudgets(this.db, accountId, caps, now);
    return caps.map((cap) => {
      const open = rows.find(
        ({ pattern, used, opened_at }) =>
          pattern === cap.pattern && used > 0 && opened_at > now - cap.periodMs,
      );
      const { used, reserved, opened_at } = open ?? { used: 0, reserved: 0, opened_at: now };
      return { cap, used, reserved: Math.min(reserved, used), endsAt: opened_at + cap.periodMs };
    });
  }

  /** Adds a cost that is known only afterwards, whether or not it fits. */
  async charge(caps: readonly SpendCap[], cost: Cost, now = Date.now()): Promise<void> {
    const count = Number.MAX_SAFE_INTEGER;
    const charges = caps.map((cap) => ({ ...cap, count, amount: amountOf(cap.unit, cost) }));
    await openBudgets(this.db, cost.account_id, caps, now);
    await takeFromAll(this.dialect, cost.account_id, charges, now).execute(this.db);
  }

  /** Stores the event `spend.exhausted`, unless that has been done for this cap in this period. */
  async markExhausted(
    { account_id, agent_id }: Pick<Cost, 'account_id' | 'agent_id'>,
    { pattern, count }: SpendCap,
    event: ExhaustedCap,
    now = Date.now(),
  ): Promise<void> {
    await writeTogether(
      this.db,
      this.dialect,
      sql<{
        pattern: string;
      }>`update budgets set exhausted_count = ${count}, exhausted_until = ${event.endsAt}
        where account_id = ${account_id} and pattern = ${pattern}
          and (coalesce(exhausted_until, 0) <= ${now} or exhausted_count <> ${count})
          and exists ${webhooksFor('spend.exhausted')}
        returning pattern`,
      eventOfWritten('spend.exhausted', JSON.stringify(event), agent_id, now),
    );
  }

  async renew(ids: readonly string[], now = Date.now()): Promise<void> {
    await this.db.updateTable('reservations').set({ renewed_at: now }).where('id', 'in', ids).execute();
  }

  /** Counts one reservation that was last renewed before that time as usage, in full. False if there is none. */
  async settleAbandoned(before: number): Promise<boolean> {
    const columns = sql.raw(COST_COLUMNS.join());
    const rows = await writeTogether(
      this.db,
      this.dialect,
      sql<Cost>`delete from reservations
        where id = (select min(id) from reservations where renewed_at < ${before}) returning ${columns}`,
      addToUsage(sql`select ${columns}, 1 from written where true`),
    );
    return rows.length > 0;
  }
}
