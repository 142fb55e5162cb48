import { Injectable } from '@nestjs/common';
import type { Invocation } from '@world/jobs';
import { Store } from '@world/store';
import { type Next, Timers } from '../timers';
import { SHORTEST_INTERVAL_MS } from './limits';
import { newPlan, ownerOf, planOf, type Reminder, requireRoomForPlan } from './plans';
import { Suspensions } from './suspensions';

const QUEUE = 'inbox.reminders';
/** How soon a reminder that found its inbox full looks again. The longer it has waited, the later. */
const RETRY_MS = { first: 60_000, longest: 3_600_000 };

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
    // Or two agents could keep up their loop by reminding themselves a second later.
    const chain = row.due_at - createdAt >= SHORTEST_INTERVAL_MS ? 'ends' : undefined;
    await this.store.plans.finish(row, {
      recipients: ownerOf(row),
      kind: 'reminder',
      content: { text },
      chain,
    });
    this.suspensions.hurry(row.account_id, row.agent_id);
    return 'done';
  }
}
