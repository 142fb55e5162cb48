import { Injectable } from '@nestjs/common';
import type { Agent, Passage } from '@world/sdk';
import { Store } from '@world/store';
import { Arrivals } from './arrivals';
import { Inbox } from './inbox';

/** The inbox's part of the `notifications` widget. */
@Injectable()
export class InboxNotices {
  constructor(
    private readonly store: Store,
    private readonly inbox: Inbox,
    private readonly arrivals: Arrivals,
  ) {}

  /** A line for what has arrived since the last screen. */
  async take(agent: Agent): Promise<Passage[]> {
    // An `inbox wait` of this agent is about to show the messages themselves.
    if (this.arrivals.isAwaitedBy(agent.id)) return [];
    if (!(await this.inbox.canRead(agent))) return this.takeWhole(agent);

    const [first, ...others] = await this.store.messages.announce(agent.id);
    if (!first) return [];
    const line =
      others.length > 0
        ? `${others.length + 1} new messages are in your inbox (inbox list)`
        : `A new message is in your inbox (inbox read ${first.id})`;
    return [{ text: line }];
  }

  /** Shows the messages in full, for an agent that may not run `inbox read`. */
  private async takeWhole(agent: Agent): Promise<Passage[]> {
    const { ids = [], output = [] } = (await this.inbox.news(agent)) ?? {};
    await this.store.messages.mark(ids, 'read');
    return output;
  }
}
