import { Injectable, Logger } from '@nestjs/common';
import { repeat } from '@world/common';
import {
  Dispatcher,
  type Ending,
  type Invocation,
  type JobControls,
  type JobHandler,
  type Outcome,
  refOf,
} from '@world/jobs';
import { type PinRow, Store } from '@world/store';
import { randomBytes } from 'node:crypto';

const RENEW_EVERY_MS = 2000;
/** Before this, a worker is taken for gone only once it has failed to take a job. */
const GONE_AFTER_MS = 15_000;

/**
 * Brings an agent's serial commands to the worker that holds something of that agent's in memory, such as a process.
 * Any worker takes the job in its turn, as usual, and passes it on to the holder's own queue. So the order holds,
 * even for a job that was queued before the pin was made.
 */
@Injectable()
export class Pins {
  private readonly worker = `w${randomBytes(6).toString('hex')}`;
  private readonly logger = new Logger('Pins');
  private readonly counts = new Map<string, number>();
  private readonly openers = new Map<string, (name: string) => void>();
  private stopRenewing?: () => void;

  constructor(
    private readonly store: Store,
    private readonly dispatcher: Dispatcher,
  ) {}

  /** Gives the handler for a queue that this worker takes. `open` is called once, if it needs a queue of its own. */
  routing(
    queue: string,
    handler: JobHandler<Invocation>,
    open: (name: string) => void,
  ): JobHandler<Invocation> {
    this.openers.set(queue, open);
    return async (job, controls) => {
      const pin = await this.store.pins.find(job.payload.agent.id, queue);
      if (!pin || pin.worker === this.worker) return handler(job, controls);
      if (pin.seen_at > Date.now() - GONE_AFTER_MS) {
        const ending = await this.forward(job.payload, pin, controls);
        if ('outcome' in ending) return ending.outcome;
        // The ledger knows whether it started there.
        if (ending.loss !== 'no-worker') return handler(job, controls);
        await this.store.pins.markLost(pin);
      }
      return this.tellOfLoss(pin, await handler(job, { ...controls, notice: pin.loss_notice }));
    };
  }

  /** The queue that only this worker takes, beside one that it shares. */
  ownQueue(queue: string): string {
    const name = `${queue}.${this.worker}`;
    this.openers.get(queue)?.(name);
    this.openers.delete(queue);
    return name;
  }

  /** Gives the function that undoes it. With `isLost`, that leaves the notice for the agent's next command. */
  async add(invocation: Invocation, lossNotice: string): Promise<(isLost: boolean) => Promise<void>> {
    const pin = { agent_id: invocation.agent.id, queue: refOf(invocation).queue, worker: this.worker };
    const key = `${pin.queue} ${pin.agent_id}`;
    this.ownQueue(pin.queue);
    await this.store.pins.put({ ...pin, loss_notice: lossNotice, seen_at: Date.now() });
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    const warn = (error: unknown) => this.logger.debug(String(error));
    this.stopRenewing ??= repeat(RENEW_EVERY_MS, () => this.store.pins.renew(this.worker), warn);

    return async (isLost) => {
      const left = this.counts.get(key)! - 1;
      if (left > 0) return void this.counts.set(key, left);
      this.counts.delete(key);
      if (this.counts.size === 0) this.stopRenewing = void this.stopRenewing?.();
      await (isLost ? this.store.pins.markLost(pin) : this.store.pins.remove(pin)).catch(warn);
    };
  }

  private async forward(invocation: Invocation, pin: PinRow, controls: JobControls): Promise<Ending> {
    const { signal, emit, endTurn } = controls;
    const ref = { id: invocation.id, queue: `${pin.queue}.${pin.worker}` };
    const job = { ...ref, title: ref.id, payload: invocation, live: emit !== undefined, priority: 0 };
    const onAbort = () => void this.dispatcher.cancel(ref).catch(() => {});
    signal.addEventListener('abort', onAbort);
    const ending = await new Promise<Ending>((onEnd) => {
      if (signal.aborted) return onEnd({ loss: 'cancelled' });
      const subscriber = { onEnd, onOutput: emit, onTurnEnded: endTurn };
      this.dispatcher.submit(job, subscriber).catch(() => onEnd({ loss: 'unreachable' }));
    });
    signal.removeEventListener('abort', onAbort);
    if ('loss' in ending && ending.loss === 'no-worker') await this.dispatcher.discard(ref).catch(() => {});
    return ending;
  }

  /** A job that the lost worker had started comes this way too. It does not run again, and so tells nothing. */
  private async tellOfLoss(pin: PinRow, outcome: Outcome): Promise<Outcome> {
    if ((outcome.notice ?? '').includes(pin.loss_notice)) await this.store.pins.remove(pin).catch(() => {});
    return outcome;
  }
}
