import { sql } from 'kysely';
import { setTimers, type Timer } from '../timers/timer.repository';
import type { FollowingWrite } from '../write-together';
import type { Chain, MessageContent, MessageKind } from './inbox.tables';

export const WAITS_QUEUE = 'inbox.waits';

const TIMER_PREFIX = 'inbox:';

export interface Recipient {
  accountId: string;
  agentId: string;
}

export interface Delivery {
  recipients: readonly Recipient[];
  kind: MessageKind;
  content: MessageContent;
  /** The chain that it continues. With `ends`, a person or a schedule has come between. */
  chain: Chain | 'ends';
  /** The outcome of a job holds it too, so it is no news and starts no run. */
  isTaken?: boolean;
}

/** The one timer that ends an agent's suspended jobs. */
export function waitsTimerOf({ accountId, agentId }: Recipient): Timer {
  return { id: TIMER_PREFIX + agentId, queue: WAITS_QUEUE, accountId };
}

export function waitingAgentOf({ id }: Timer): string {
  return id.slice(TIMER_PREFIX.length);
}

/** The writes that deliver a message if the first write of a `writeTogether` returns a row, whose `id` is its source. */
export function deliveryOfWritten(delivery: Delivery): FollowingWrite[] {
  const { recipients, kind, content, chain, isTaken } = delivery;
  if (recipients.length === 0) return [];
  const rows = recipients.map((to) => sql`(${to.agentId}, ${to.accountId}, ${waitsTimerOf(to).id})`);
  const each = sql`written, (values ${sql.join(rows)}) as recipients`;

  const message = sql`insert into inbox_messages (agent_id, kind, source_id, content, state, created_at)
    select column1, ${kind}, cast(written.id as text), ${JSON.stringify(content)}, ${isTaken ? 'taken' : 'new'},
      cast(${Date.now()} as bigint) from ${each}`;
  // Made even if nothing waits: this statement may not see a wait that is being suspended right now.
  const waits = sql`select column3 as id, ${WAITS_QUEUE} as queue, column2 as account_id from ${each}`;
  const hosted = sql`select id, queue, account_id from timers where id in (select column1 from ${each})`;
  const writes = [message, setTimers(isTaken ? waits : sql`${waits} union all ${hosted}`)];

  if (chain === 'ends') {
    writes.push(sql`delete from inbox_chains where agent_id in (select column1 from ${each})`);
  } else {
    writes.push(sql`insert into inbox_chains (agent_id, hops, since)
      select column1, cast(${chain.hops} as integer), cast(${chain.since} as bigint) from ${each} where true
      on conflict (agent_id) do update set hops = excluded.hops, since = excluded.since`);
  }
  return writes;
}

/** A following write for a job that is being suspended, which has its agent's suspended jobs looked at by then. */
export function waitsTimerOfWritten(recipient: Recipient, at: number): FollowingWrite {
  const { id, queue, accountId } = waitsTimerOf(recipient);
  return setTimers(sql`select ${id} as id, ${queue} as queue, ${accountId} as account_id from written`, at);
}

/** A following write for a job whose outcome holds these messages. */
export function markOfWritten(ids: readonly number[], state: 'taken' | 'read'): FollowingWrite {
  return sql`update inbox_messages set state = ${state}
    where id in (${sql.join(ids)}) and state <> 'read' and exists (select 1 from written)`;
}
