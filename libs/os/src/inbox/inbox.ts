import { Injectable } from '@nestjs/common';
import { batched } from '@world/common';
import { Settings } from '@world/config';
import type { Agent } from '@world/sdk';
import { type Delivery, type MessageState, MOST_UNREAD, Store } from '@world/store';
import { CatalogueService } from '../catalogue';
import { Refusal } from '../policy';
import { Screen } from '../screen';
import { findInboxRead } from './inbox-name';
import { checkLength } from './limits';
import { MESSAGES_PER_SCREEN, showMessages } from './message-text';
import { Suspensions } from './suspensions';

const NEWS: MessageState[] = ['new', 'announced'];

export interface NewMessage extends Partial<Pick<Delivery, 'chain'>> {
  accountId: string;
  /** Its recipient. */
  agent: Pick<Agent, 'id'>;
  text: string;
  /** The agent that sends it. Default: an operator. */
  from?: string;
  file?: Delivery['content']['file'];
}

export interface News {
  /** The messages, framed as outside text. */
  text: string;
  /** They are news until they are marked as read. */
  ids: number[];
}

/** Agents' inboxes, for whoever writes to one or reads one on an agent's behalf. */
@Injectable()
export class Inbox {
  /** Whether the agent has messages that it has not been given. All who ask at one moment share a query. */
  readonly hasNews = batched(async (agentIds: readonly string[]) => {
    const counts = await this.store.messages.count(agentIds, NEWS);
    return agentIds.map((id) => counts.has(id));
  });

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly catalogues: CatalogueService,
    private readonly suspensions: Suspensions,
  ) {}

  /** Also wakes the timer whose id is the recipient's. Rejects with a `Refusal` for a long text or a full inbox. */
  async deliver({ accountId, agent, text, from, file, chain = 'ends' }: NewMessage): Promise<void> {
    const tooLong = checkLength(text);
    if (tooLong) throw new Refusal('invalid', 'message_too_long', tooLong);
    if (await this.store.messages.isFull(agent.id)) {
      const problem = `That agent's inbox is full: it has ${MOST_UNREAD} unread messages. Nothing was sent.`;
      throw new Refusal('busy', 'inbox_full', problem);
    }
    await this.store.messages.deliver({
      recipients: [{ accountId, agentId: agent.id }],
      kind: from === undefined ? 'operator' : 'agent',
      content: { text, from, file },
      chain,
    });
    this.suspensions.hurry(accountId, agent.id);
  }

  /** The oldest of those messages, up to about a screen. */
  async news(agentId: string): Promise<News | undefined> {
    if (!(await this.hasNews(agentId))) return undefined;
    const messages = await this.store.messages.oldest(agentId, NEWS, MESSAGES_PER_SCREEN + 1);
    if (messages.length === 0) return undefined;
    const { ids, output } = showMessages(
      messages,
      this.settings.redactor,
      !!findInboxRead(await this.catalogues.current()),
    );
    const screen = new Screen(true);
    for (const passage of output) screen.write(passage);
    return { text: screen.end().trimEnd(), ids };
  }
}
