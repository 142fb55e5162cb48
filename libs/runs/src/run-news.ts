import { Injectable } from '@nestjs/common';
import { Inbox, Notifications } from '@world/os';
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

  async take(agentId: string): Promise<{ text: string; messages?: number[] } | undefined> {
    const [jobs, messages] = await Promise.all([this.notifications.take(agentId), this.inbox.news(agentId)]);
    const text = [jobs, messages?.text].filter(Boolean).join('\n\n');
    return text ? { text, messages: messages?.ids } : undefined;
  }
}
