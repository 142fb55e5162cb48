import type { Database } from '../database';
import type { Chain } from './inbox.tables';

const MOST_HOPS = 20;

/** Why a message may not be sent in this chain, if it may not. */
export function checkChain(chain: Chain | 'ends'): string | undefined {
  if (chain === 'ends' || chain.hops <= MOST_HOPS) return undefined;
  return (
    `Agents have woken each other or themselves ${MOST_HOPS} times in a row, with no person or schedule in between, ` +
    'so this exchange is stopped as a loop. To go on with it, ask an operator.'
  );
}

/** Counts how often hosted agents have woken each other in a row. */
export class ChainRepository {
  constructor(private readonly db: Database) {}

  /** The chain of the message that this agent is about to send. It ends with one that is driven from outside. */
  async next(agentId: string): Promise<Chain | 'ends'> {
    const runs = this.db.selectFrom('runs').select('agent_id').where('agent_id', '=', agentId);
    // A job in the background may send after its run has ended.
    const defined = this.db.selectFrom('hosted_agents').select('agent_id').where('agent_id', '=', agentId);
    const hosted = runs.where('ended_at', 'is', null).unionAll(defined);
    if (!(await hosted.limit(1).executeTakeFirst())) return 'ends';
    const chains = this.db.selectFrom('inbox_chains').selectAll();
    const last = await chains.where('agent_id', '=', agentId).executeTakeFirst();
    const isInterrupted =
      last &&
      (await runs
        .where('created_at', '>', last.since)
        .where('origin', '!=', 'message')
        .limit(1)
        .executeTakeFirst());
    return last && !isInterrupted
      ? { hops: last.hops + 1, since: last.since }
      : { hops: 1, since: Date.now() };
  }
}
