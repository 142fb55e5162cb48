import { batched, oneLine, within } from '@world/common';
import type { Passage } from '@world/sdk';
import type { Store } from '@world/store';
import { recordOf } from '../lifecycle';
import { statusOf } from './job-screens';

const PATIENCE_MS = 500;

/**
 * The `notifications` widget. It does not implement `Widget`, because a notice that has been shown must not be shown
 * again.
 */
export class Notifications {
  /**
   * Every screen asks this and the answer is nearly always no, so screens that ask at the same moment share a query.
   */
  private readonly due = batched((agentIds: readonly string[]) => this.areDue(agentIds));

  constructor(private readonly notices: Store['notices']) {}

  /** A line for each job that has ended since the last screen. */
  async take(agentId: string): Promise<string> {
    return (await this.due(agentId)).jobs ? this.takeJobs(agentId) : '';
  }

  /**
   * The lines of `take`, followed by what `takeMessages` gives if the agent has a new message. One query checks for
   * both.
   */
  async takeWithMessages(agentId: string, takeMessages: () => Promise<Passage[]>): Promise<Passage[]> {
    const due = await this.due(agentId);
    const jobs = due.jobs ? await this.takeJobs(agentId) : '';
    const messages = due.messages ? await takeMessages() : [];
    return jobs ? [{ text: messages.length > 0 ? `${jobs}\n` : jobs }, ...messages] : messages;
  }

  private async takeJobs(agentId: string): Promise<string> {
    const ended = (await this.notices.take(agentId)).map(recordOf);
    return ended
      .map((record) => {
        const { id, line } = record.invocation;
        return `Job ${id} has ended, ${statusOf(record)}: ${oneLine(line, 60)} (jobs show ${id})`;
      })
      .join('\n');
  }

  /** A slow database only puts a notice off to a later screen. */
  private async areDue(agentIds: readonly string[]): Promise<{ jobs?: boolean; messages?: boolean }[]> {
    const due = await within(PATIENCE_MS, this.notices.agentsDue([...new Set(agentIds)]));
    return agentIds.map((id) => ({ jobs: due?.jobs.has(id), messages: due?.messages.has(id) }));
  }
}
