import { Injectable } from '@nestjs/common';
import { framed, Inbox, Notifications } from '@world/os';
import type { Agent } from '@world/sdk';
import { Store } from '@world/store';

/** What has happened to an agent since its last step: the messages that came, and the background jobs that ended. */
@Injectable()
export class RunNews {
  private readonly notifications: Notifications;

  constructor(
    store: Store,
    private readonly inbox: Inbox,
  ) {
    this.notifications = new Notifications(store.notices);
  }

  async take(agent: Agent): Promise<{ text: string; messages?: number[] } | undefined> {
    const [jobs, messages] = await Promise.all([this.notifications.take(agent.id), this.inbox.news(agent)]);
    const text = [jobs, messages && framed(messages.output)].filter(Boolean).join('\n\n');
    return text ? { text, messages: messages?.ids } : undefined;
  }
}
