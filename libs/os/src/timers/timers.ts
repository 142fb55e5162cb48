import { Injectable, Logger } from '@nestjs/common';
import { messageOf } from '@world/common';
import type { JobHandler, Outcome } from '@world/jobs';
import { type ClaimedTimer, Store, type Timer } from '@world/store';
import { Refusal } from '../policy';
import { type Next, TimerClaims } from './timer-claims';
import { TimerPoller } from './timer-poller';

export type { Next };

/** It may be called early or twice. The signal aborts when the timer is taken away, or the worker stops. */
export type TimerHandler = (timer: Timer, signal: AbortSignal) => Promise<Next>;

const RETRY_MS = { unavailable: 1000, busy: 10_000, invalid: 60_000, unforeseen: 60_000 };
const HANDLED: Outcome = { status: 'ok', output: [], hints: [] };

/** Whatever waits is a timer: a row in SQL, which becomes a job on its queue when it is due. */
@Injectable()
export class Timers {
  private readonly logger = new Logger('Timers');
  private readonly handlers = new Map<string, TimerHandler>();

  constructor(
    private readonly store: Store,
    private readonly claims: TimerClaims,
    private readonly poller: TimerPoller,
  ) {}

  get queues(): string[] {
    return [...this.handlers.keys()];
  }

  /**
   * Call it from a constructor. It is used only in a process that takes the queue. `perKey` stands in for
   * `WORLD_STEPS_PER_KEY`.
   */
  handle(queue: string, handler: TimerHandler, { perKey }: { perKey?: number } = {}): void {
    this.handlers.set(queue, handler);
    if (perKey) this.poller.limit(queue, perKey);
  }

  /** For a process that consumes these queues with `process`. */
  start(queues: readonly string[]): void {
    this.poller.start(queues);
  }

  /** Takes no more timers. */
  stop(): void {
    this.poller.stop();
  }

  /** Starts a timer that has just fallen due without waiting for the next poll, if this process takes its queue. */
  hurry(timer: Omit<Timer, 'id'>): void {
    this.poller.look(timer);
  }

  readonly process: JobHandler<ClaimedTimer> = ({ payload: timer }, { signal }) =>
    this.store.onBehalfOf(timer.accountId, async () => {
      if (!(await this.claims.confirm(timer))) return HANDLED;
      const lost = new AbortController();
      const letGo = this.claims.hold(timer, () => lost.abort());
      const { next, outcome } = await this.run(timer, AbortSignal.any([signal, lost.signal])).finally(letGo);
      await this.claims.release(timer, next);
      if (typeof next === 'object' && 'at' in next && next.at <= Date.now()) this.hurry(timer);
      return outcome;
    });

  private async run(timer: Timer, signal: AbortSignal): Promise<{ next: Next; outcome: Outcome }> {
    try {
      return { next: await this.handlers.get(timer.queue)!(timer, signal), outcome: HANDLED };
    } catch (error) {
      const cause = signal.aborted ? 'unavailable' : (Refusal.from(error)?.reason ?? 'unforeseen');
      if (cause === 'unforeseen') {
        this.logger.error(`${timer.id}: ${messageOf(error)}`, (error as Error | null)?.stack);
      }
      return {
        next: { at: Date.now() + RETRY_MS[cause] },
        outcome: { ...HANDLED, status: 'error', reason: messageOf(error) },
      };
    }
  }
}
