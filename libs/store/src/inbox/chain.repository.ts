import type { Database } from '../database';
import type { Chain } from './inbox.tables';

const MOST_HOPS = 20;

/** Why a message may not be sent in this chain, if it may not. */
export function checkChain(chain: Chain | 'ends'): string | undefined {
  if (chain === 'ends' || chain.hops <= MOST_HOPS) return undefined;
  return (
    `Agents have woken each other ${MOST_HOPS} times in a row, with no person or schedule in between, ` +
    'so this exchange is stopped as a loop. To go on with it, ask an operator.'
  );
}

/** Counts how often hosted agents have woken each other in a row. */
export class ChainRepository {
  constructor(private readonly db: Database) {}

  /** The chain of the message that this agent is about to send. An agent with no run is driven from outside. */
  async next(agentId: string): Promise<Chain | 'ends'> {
    const runs = this.db.selectFrom('runs').select('id').where('agent_id', '=', agentId).limit(1);
    if (!(await runs.where('ended_at', 'is', null).executeTakeFirst())) return 'ends';
    const chains = this.db.selectFrom('inbox_chains').selectAll();
    const last = await chains.where('agent_id', '=', agentId).executeTakeFirst();
    const isInterrupted =
      last &&
      (await runs.where('created_at', '>', last.since).where('origin', '!=', 'message').executeTakeFirst());
    return last && !isInterrupted
      ? { hops: last.hops + 1, since: last.since }
      : { hops: 1, since: Date.now() };
  }
}
