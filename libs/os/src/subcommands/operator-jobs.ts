import { Injectable } from '@nestjs/common';
import { oneLine, within } from '@world/common';
import {
  type ContentRef,
  describeLoss,
  Dispatcher,
  type Ending,
  interrupted,
  type Invocation,
  notRun,
  type Outcome,
} from '@world/jobs';
import type { Agent, Effect, PartCall } from '@world/sdk';
import { Store } from '@world/store';
import { randomUUID } from 'node:crypto';
import { OPERATORS } from '../policy';
import { Contents } from '../worker';

export interface OperatorCall extends PartCall, Pick<Invocation, 'piped'> {
  effect: Effect;
  /** It is released when the job is over. */
  stdin?: ContentRef;
  waitSeconds: number;
  signal?: AbortSignal;
}

/**
 * Has a worker do something to an agent's things for an operator. That is no command of the agent's, so it meets none
 * of its key's rules, and leaves no job, notice or audit row. With no row it may run twice, and has to bear that.
 */
@Injectable()
export class OperatorJobs {
  constructor(
    private readonly store: Store,
    private readonly dispatcher: Dispatcher,
    private readonly contents: Contents,
  ) {}

  /** Rejects only if the queues do not take it. A job that outlasts the wait is cancelled. */
  async run(agent: Agent, call: OperatorCall): Promise<Outcome> {
    const { queue, waitSeconds, signal } = call;
    const payload = this.invocationOf(agent, call);
    const title = oneLine(`operator: ${payload.line}`, 80);
    const job = { id: payload.id, queue, title, payload, live: false, priority: 0, group: OPERATORS };
    let onEnd!: (ending: Ending) => void;
    const ending = new Promise<Ending>((resolve) => (onEnd = resolve));
    try {
      await this.dispatcher.submit(job, { onEnd });
      const end = await within(waitSeconds * 1000, ending, signal);
      if (end && 'outcome' in end) return end.outcome;

      // It must not run when a worker comes back, and may yet end with content that nobody will fetch.
      const neverRan = await this.dispatcher.cancel(job).catch(() => false);
      void ending.then((late) => 'outcome' in late && this.contents.release(late.outcome.content));
      const cause = end ? describeLoss(end.loss, queue) : `It did not end within ${waitSeconds} s.`;
      return neverRan ? notRun(cause) : interrupted(call, cause);
    } finally {
      this.contents.release(call.stdin);
    }
  }

  private invocationOf(agent: Agent, call: OperatorCall): Invocation {
    const { queue, action, text, flags = {}, effect, stdin, piped, waitSeconds } = call;
    const line = `${queue} ${action} ${text}`.trim();
    return {
      id: `o${randomUUID().slice(-12)}`,
      line,
      typed: line,
      agent,
      environment: queue,
      action,
      input: { text, flags },
      effect,
      stdin,
      piped,
      claimed: false,
      accountId: OPERATORS,
      installationId: this.store.installationId,
      createdAt: Date.now(),
      waitUntil: Date.now() + waitSeconds * 1000,
    };
  }
}
