import { Injectable, Logger } from '@nestjs/common';
import { repeat } from '@world/common';
import { Settings } from '@world/config';
import { Dispatcher } from '@world/jobs';
import { type ClaimedTimer, Store, type Timer } from '@world/store';
import { setImmediate as nextLoop } from 'node:timers/promises';
import { CLAIM_MS, TimerClaims } from './timer-claims';

const POLL_EVERY_MS = 200;

/** One key's timers on one queue. */
interface Lane extends Omit<Timer, 'id'> {
  inFlight: number;
  mayHaveDue: boolean;
  isFilling: boolean;
}

/**
 * Turns due timers into jobs. It takes only so many of one key's at a time, so that a flood waits in SQL, where it
 * takes no memory and is in nobody's way.
 */
@Injectable()
export class TimerPoller {
  private readonly logger = new Logger('Timers');
  private readonly lanes = new Map<string, Lane>();
  private readonly limits = new Map<string, number>();
  private queues: readonly string[] = [];
  private stopPolling?: () => void;
  private inFlight = 0;

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly dispatcher: Dispatcher,
    private readonly claims: TimerClaims,
  ) {}

  limit(queue: string, perKey: number): void {
    this.limits.set(queue, perKey);
  }

  start(queues: readonly string[]): void {
    this.queues = queues;
    if (queues.length > 0) this.stopPolling = repeat(POLL_EVERY_MS, () => this.poll(), this.report);
  }

  stop(): void {
    this.queues = [];
    this.stopPolling?.();
  }

  /** Looks for this key's due timers now, instead of at the next poll. */
  look({ queue, accountId }: Omit<Timer, 'id'>): void {
    if (!this.queues.includes(queue)) return;
    const key = `${queue} ${accountId}`;
    const lane = this.lanes.get(key) ?? { queue, accountId, inFlight: 0, mayHaveDue: true, isFilling: false };
    this.lanes.set(key, lane);
    lane.mayHaveDue = true;
    void this.fill(lane);
  }

  private async poll(): Promise<void> {
    const due = await this.store.timers.due();
    // With Redis away, a claim would only keep the timer waiting until it has run out.
    if (due.length > 0) await this.dispatcher.requireReady();
    for (const lane of due) this.look(lane);
  }

  private async fill(lane: Lane): Promise<void> {
    if (lane.isFilling) return;
    lane.isFilling = true;
    try {
      // SQLite answers at once, so without this a busy lane would keep requests from being read.
      await nextLoop();
      while (lane.mayHaveDue && this.roomIn(lane) > 0) await this.claimFor(lane);
    } catch (error) {
      this.report(error);
    }
    lane.isFilling = false;
    if (lane.inFlight === 0) this.lanes.delete(`${lane.queue} ${lane.accountId}`);
  }

  /** A key with nothing under way always gets one timer, however busy the others keep this worker. */
  private roomIn({ inFlight, queue }: Lane): number {
    if (!this.queues.includes(queue)) return 0;
    const { stepsPerKey, workerConcurrency } = this.settings.jobs;
    const perKey = this.limits.get(queue) ?? stepsPerKey;
    const room = Math.min(perKey - inFlight, workerConcurrency - this.inFlight);
    return inFlight === 0 ? Math.max(room, 1) : room;
  }

  private async claimFor(lane: Lane): Promise<void> {
    const room = this.roomIn(lane);
    const count = (change: number) => {
      lane.inFlight += change;
      this.inFlight += change;
    };
    lane.mayHaveDue = false;
    const timers = await this.store.onBehalfOf(lane.accountId, () =>
      this.store.timers.claim(lane, room, Date.now() + CLAIM_MS),
    );
    lane.mayHaveDue ||= timers.length === room;
    for (const timer of timers) {
      count(1);
      void this.dispatch(timer, Math.floor(Math.log2(lane.inFlight)))
        .catch((error: unknown) => {
          // The rest would fail as fast, and for ever if their claims ran out meanwhile. The next poll tries again.
          lane.mayHaveDue = false;
          this.report(error);
        })
        .finally(() => {
          count(-1);
          void this.fill(lane);
        });
    }
  }

  /** The job's ending needs no handling: if its worker did not release the claim, the claim expires. */
  private async dispatch(timer: ClaimedTimer, priority: number): Promise<void> {
    const { id, queue, claim } = timer;
    const job = {
      id: `${id}-${claim}`.replaceAll(':', '-'),
      queue,
      title: id,
      payload: timer,
      live: false,
      priority,
    };
    const letGo = this.claims.hold(timer);
    await new Promise((onEnd, fail) => void this.dispatcher.submit(job, { onEnd }).catch(fail)).finally(
      letGo,
    );
  }

  private readonly report = (error: unknown) => this.logger.debug(String(error));
}
