import { Injectable } from '@nestjs/common';
import { HOUR_MS, MINUTE_MS } from '@world/common';
import type { Invocation } from '@world/jobs';
import { CommandError } from '@world/sdk';
import { type Chain, checkChain, Store } from '@world/store';
import { type Next, Timers } from '../timers';
import { SHORTEST_INTERVAL_MS } from './limits';
import { newPlan, ownerOf, planOf, type Reminder, requireRoomForPlan } from './plans';
import { Suspensions } from './suspensions';

const QUEUE = 'inbox.reminders';
/** How soon a reminder that found its inbox full looks again. The longer it has waited, the later. */
const RETRY_MS = { first: MINUTE_MS, longest: HOUR_MS };

/** Messages that agents send to their later selves. */
@Injectable()
export class Reminders {
  constructor(
    private readonly store: Store,
    private readonly suspensions: Suspensions,
    timers: Timers,
  ) {
    timers.handle(QUEUE, ({ id }) => this.deliver(id));
  }

  /** Gives its id. */
  async add(invocation: Invocation, at: number, text: string): Promise<string> {
    await requireRoomForPlan(this.store, invocation.agent);
    const loop = checkChain(await this.chainOf(invocation.agent.id, at - invocation.createdAt));
    if (loop) throw new CommandError(`No reminder was set. ${loop}`);
    const row = newPlan(invocation, { kind: 'reminder', text, createdAt: invocation.createdAt }, at);
    await this.store.plans.add(row, QUEUE);
    return row.id;
  }

  private async deliver(id: string): Promise<Next> {
    const row = await this.store.plans.find(id);
    if (!row) return 'done';
    const lateMs = Date.now() - row.due_at;
    if (lateMs < 0) return { at: row.due_at };
    if (await this.store.messages.isFull(row.agent_id)) {
      return { at: Date.now() + Math.min(RETRY_MS.first + lateMs, RETRY_MS.longest) };
    }
    const { text, createdAt } = planOf<Reminder>(row);
    const chain = await this.chainOf(row.agent_id, row.due_at - createdAt);
    await this.store.plans.finish(row, {
      recipients: ownerOf(row),
      kind: 'reminder',
      content: { text },
      chain,
    });
    this.suspensions.hurry(row.account_id, row.agent_id);
    return 'done';
  }

  /**
   * A reminder that is set only a short time ahead counts towards the chain of messages. Otherwise an agent could
   * start a run every second for ever.
   */
  private async chainOf(agentId: string, aheadMs: number): Promise<Chain | 'ends'> {
    return aheadMs >= SHORTEST_INTERVAL_MS ? 'ends' : this.store.chains.next(agentId);
  }
}
