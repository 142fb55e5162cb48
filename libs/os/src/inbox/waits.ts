import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import type { Invocation } from '@world/jobs';
import { CommandError } from '@world/sdk';
import { type InboxMessage, markOfWritten, Store } from '@world/store';
import { Ledger, REPLY_MARGIN_MS } from '../lifecycle';
import { ENDING, type OsResult, type RunContext } from '../worker';
import { Arrivals, UNSEEN } from './arrivals';
import { MESSAGES_PER_SCREEN, showMessages } from './message-text';
import { Suspensions, TIME_IS_UP } from './suspensions';

const MOST_WAITS = 1000;

/** `inbox wait`. It waits in this process while its request does, and after that only as a row. */
@Injectable()
export class Waits {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly arrivals: Arrivals,
    private readonly suspensions: Suspensions,
  ) {}

  async wait(spanMs: number, { invocation, agent, background, signal }: RunContext): Promise<OsResult> {
    const expiresAt = Date.now() + spanMs;
    const until = background ? 0 : Math.min(expiresAt, invocation.waitUntil - REPLY_MARGIN_MS);
    while (!background && (await this.arrivals.until(agent.id, until, signal))) {
      const messages = await this.store.messages.oldest(agent.id, UNSEEN, MESSAGES_PER_SCREEN + 1);
      signal.throwIfAborted();
      if (messages.length > 0) return this.handOver(messages, invocation);
    }
    signal.throwIfAborted();
    if (until === expiresAt) return { output: TIME_IS_UP };

    const isAtLimit = (await this.store.suspendedJobs.count(agent.id, 'message')) >= MOST_WAITS;
    const suspended = !isAtLimit && (await this.suspensions.suspend(invocation, 'message', expiresAt));
    if (suspended) return suspended;
    const cause = isAtLimit ? `you have ${MOST_WAITS} waits open already` : 'it could not be kept as a job';
    throw new CommandError(`Nothing new has arrived so far. This wait cannot go on, since ${cause}.`);
  }

  /**
   * If the wait has a row in the ledger, the messages are marked as read in the same write as its outcome, so a crash
   * loses none.
   */
  private async handOver(messages: InboxMessage[], invocation: Invocation): Promise<OsResult> {
    const { ids, output, hints } = showMessages(messages, this.settings.redactor);
    if (!this.ledger.hasRow(invocation)) {
      await this.store.messages.mark(ids, 'read');
      return { output, hints };
    }
    const reading = [markOfWritten(ids, 'read')];
    const recorded = await this.ledger.record(
      invocation,
      'finish',
      { status: 'ok', output, hints, messages: ids },
      reading,
    );
    return { output, hints, [ENDING]: { recorded } };
  }
}
