import { Injectable } from '@nestjs/common';
import { Inbox, Notifications } from '@world/os';
import { Store } from '@world/store';
import type { RunStep } from './run';

/** What has happened to an agent since its last step: the messages that came, and the background jobs that ended. */
@Injectable()
export class RunNews {
  private readonly notifications: Notifications;

  constructor(
    private readonly store: Store,
    private readonly inbox: Inbox,
  ) {
    this.notifications = new Notifications(store.notices);
  }

  async take(agentId: string): Promise<{ text: string; messages?: number[] } | undefined> {
    const [jobs, messages] = await Promise.all([this.notifications.take(agentId), this.inbox.news(agentId)]);
    const text = [jobs, messages?.text].filter(Boolean).join('\n\n');
    return text ? { text, messages: messages?.ids } : undefined;
  }

  /**
   * Marks the messages in the latest stored steps as read. They stay news until the model's reply to them is stored, so
   * a crash neither loses one nor has it acted on twice.
   */
  async acknowledge(steps: readonly RunStep[]): Promise<void> {
    const latest = steps.slice(steps.findLastIndex(({ step }) => step === 'observe') + 1);
    const ids = latest.flatMap(({ messages = [] }) => messages);
    if (ids.length > 0) await this.store.messages.mark(ids, 'read');
  }
}
