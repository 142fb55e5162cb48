import { Injectable } from '@nestjs/common';
import { batched } from '@world/common';
import { Settings } from '@world/config';
import type { Agent, Passage } from '@world/sdk';
import { type Delivery, type MessageState, MOST_UNREAD, Store } from '@world/store';
import { CatalogueService } from '../catalogue';
import { AccountsService, Refusal } from '../policy';
import { INBOX } from './inbox-name';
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

type Reader = Pick<Agent, 'id' | 'account'>;
type News = { ids: number[]; output: Passage[] };

/** Agents' inboxes, for whoever writes to one or reads one on an agent's behalf. */
@Injectable()
export class Inbox {
  /** All who ask at one moment share a query. */
  private readonly hasAny = batched(async (agentIds: readonly string[]) => {
    const counts = await this.store.messages.count(agentIds, NEWS);
    return agentIds.map((id) => counts.has(id));
  });

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly catalogues: CatalogueService,
    private readonly accounts: AccountsService,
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

  /** False if its key may not run `inbox read`, or if a plugin or an MCP server has that name. */
  async canRead({ account }: Pick<Agent, 'account'>): Promise<boolean> {
    const read = (await this.catalogues.current()).find({ environment: INBOX.name, action: 'read' });
    return read?.queue === INBOX.queue && (this.accounts.byName(account)?.allows(read) ?? false);
  }

  /**
   * Whether the agent has messages that it has not been shown. Mentions are dropped for an agent that may not read
   * its inbox, since any key can send one.
   */
  async hasNews(agent: Reader): Promise<boolean> {
    if (!(await this.hasAny(agent.id))) return false;
    if (await this.canRead(agent)) return true;
    await this.store.messages.removeUnreadMentions(agent.id);
    return this.hasAny(agent.id);
  }

  /** The oldest of those messages, up to about a screen. They stay news until they are marked as read. */
  async news(agent: Reader): Promise<News | undefined> {
    if (!(await this.hasNews(agent))) return undefined;
    const messages = await this.store.messages.oldest(agent.id, NEWS, MESSAGES_PER_SCREEN + 1);
    if (messages.length === 0) return undefined;
    return showMessages(messages, this.settings.redactor, await this.canRead(agent));
  }
}
