import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import type { Invocation, Outcome } from '@world/jobs';
import {
  type Awaitable,
  markOfWritten,
  Store,
  WAITS_QUEUE,
  waitingAgentOf,
  waitsTimerOfWritten,
} from '@world/store';
import { CommandService, Ledger, recordOf } from '../lifecycle';
import { type Next, Timers } from '../timers';
import { ENDING, type OsResult } from '../worker';
import { Arrivals, UNSEEN } from './arrivals';
import { QUESTIONS_KEPT_DAYS } from './limits';
import { MESSAGES_PER_SCREEN, showMessages } from './message-text';

export const TIME_IS_UP = 'The time is up, and nothing new has arrived.';

const EXPIRED: Record<Awaitable, Outcome> = {
  message: { status: 'ok', output: [{ text: TIME_IS_UP }], hints: [] },
  answer: {
    status: 'error',
    output: [],
    hints: [],
    reason: `No operator answered within ${QUESTIONS_KEPT_DAYS} days.`,
  },
};

/**
 * Whether the messages that a wait returns count as seen. They do not for a background job or a script's command,
 * whose outcome might never be read.
 */
export function takesMessages({ background, parent }: Invocation): boolean {
  return !background && !parent;
}

/** Suspends waits and questions, and ends them when a message has come or their time is up. One timer serves each agent. */
@Injectable()
export class Suspensions {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly commands: CommandService,
    private readonly ledger: Ledger,
    private readonly arrivals: Arrivals,
    private readonly timers: Timers,
  ) {
    timers.handle(WAITS_QUEUE, (timer) => this.settle(waitingAgentOf(timer)));
  }

  /** Gives the result that its command must return, or nothing if the job cannot be kept. */
  async suspend(invocation: Invocation, awaits: Awaitable, expiresAt: number): Promise<OsResult | undefined> {
    const { id, accountId, agent } = invocation;
    // A message may have come since the wait last looked, and found nothing suspended.
    const timer = waitsTimerOfWritten(
      { accountId, agentId: agent.id },
      awaits === 'message' ? Date.now() : expiresAt,
    );
    if (!(await this.commands.keep(invocation))) return undefined;
    if (!(await this.ledger.suspend(invocation, { awaits, expiresAt }, [timer]))) return undefined;
    return { [ENDING]: { recorded: true, pending: { id, isHeld: false, suspendedFor: awaits } } };
  }

  /** Ends the agent's waits now, after a delivery. Without this call they end at the next poll. */
  hurry(accountId: string, agentId: string): void {
    this.arrivals.notify(agentId);
    this.timers.hurry({ queue: WAITS_QUEUE, accountId });
  }

  private async settle(agentId: string): Promise<Next> {
    const { suspendedJobs } = this.store;
    if (!(await suspendedJobs.nextExpiry(agentId))) return 'done';
    await this.handOver(agentId);
    await this.expire(agentId);
    const at = await suspendedJobs.nextExpiry(agentId);
    return at ? { at } : 'done';
  }

  /** Ends every suspended wait of the agent with its messages, since each wait may belong to a different run. */
  private async handOver(agentId: string): Promise<void> {
    const messages = await this.store.messages.oldest(agentId, UNSEEN, MESSAGES_PER_SCREEN + 1);
    if (messages.length === 0) return;
    const { ids, output, hints } = showMessages(messages, this.settings.redactor);
    const waits = (await this.store.suspendedJobs.of(agentId, { awaits: 'message' })).map(recordOf);
    for (const [index, { invocation }] of waits.entries()) {
      if (index > 0) await this.mute(invocation);
      const taking = takesMessages(invocation) ? [markOfWritten(ids, 'taken')] : [];
      await this.ledger.record(invocation, 'finish', { status: 'ok', output, hints, messages: ids }, taking);
    }
  }

  private async expire(agentId: string): Promise<void> {
    const { suspendedJobs } = this.store;
    for (const row of (await suspendedJobs.of(agentId, { expiredBy: Date.now() })).reverse()) {
      const { invocation, awaits } = recordOf(row);
      if (awaits === 'message' && (await suspendedJobs.count(agentId, awaits)) > 1) {
        await this.mute(invocation);
      }
      await this.ledger.record(invocation, 'finish', EXPIRED[awaits!]);
    }
  }

  /**
   * Drops the notice that a wait has ended. An agent that repeats `inbox wait` leaves many waits behind, and needs
   * only one notice.
   */
  private async mute({ id, background }: Invocation): Promise<void> {
    if (!background) await this.store.notices.markAwaited(id);
  }
}
