import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import type { Agent, Passage } from '@world/sdk';
import { Store } from '@world/store';
import { CatalogueService } from '../catalogue';
import { AccountsService } from '../policy';
import { Arrivals } from './arrivals';
import { findInboxRead } from './inbox-name';
import { MESSAGES_PER_SCREEN, showMessages } from './message-text';

/** The inbox's part of the `notifications` widget. */
@Injectable()
export class InboxNotices {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly catalogues: CatalogueService,
    private readonly accounts: AccountsService,
    private readonly arrivals: Arrivals,
  ) {}

  /** A line for what has arrived since the last screen. */
  async take(agent: Agent): Promise<Passage[]> {
    // Its wait is about to show the messages themselves.
    if (this.arrivals.isAwaitedBy(agent.id)) return [];
    const read = findInboxRead(await this.catalogues.current());
    if (!read || !this.accounts.byName(agent.account)?.allows(read)) return this.takeWhole(agent);

    const [first, ...others] = await this.store.messages.announce(agent.id);
    if (!first) return [];
    const line =
      others.length > 0
        ? `${others.length + 1} new messages are in your inbox (inbox list)`
        : `A new message is in your inbox (inbox read ${first.id})`;
    return [{ text: line }];
  }

  /** For an agent that has no way to read them. Mentions are left out, since any key can send one. */
  private async takeWhole(agent: Agent): Promise<Passage[]> {
    const { messages } = this.store;
    const arrived = await messages.oldest(agent.id, ['new'], MESSAGES_PER_SCREEN + 1);
    const mentions = arrived.filter(({ kind }) => kind === 'mention');
    const { ids, output } = showMessages(
      arrived.filter(({ kind }) => kind !== 'mention'),
      this.settings.redactor,
      false,
    );
    await messages.mark([...ids, ...mentions.map(({ id }) => id)], 'read');
    return output;
  }
}
