import { within } from '@world/common';
import type { Invocation, Outcome, OutputChunk, Pending } from '@world/jobs';
import type { Effect } from '@world/sdk';
import type { Awaitable } from '@world/store';

/** A job that is held waits for an operator's approval, and one that is suspended for a message or an answer. */
export type CommandEvent = { type: 'output'; chunk: OutputChunk } | Rest;
type Rest = { type: 'held' } | { type: 'suspended'; awaits: Awaitable } | { type: 'ended'; outcome: Outcome };

/** `cancelling`: it had started and was told to stop. What it has done stays done. */
export type Cancellation = 'cancelled' | 'cancelling';

interface Controls {
  cancel(invocation: Invocation): Promise<Cancellation>;
  keep(invocation: Invocation): Promise<boolean>;
}

/** A command that has been submitted. */
export type JobHandle = Readonly<Omit<JobEmitter, 'invocation' | 'poll' | 'emit'>>;

/** A handle, with the side that the lifecycle writes to. */
export class JobEmitter {
  /** Set if an earlier job stands for this command, so that nothing runs now. It is final once the job has ended. */
  replay?: 'resend' | 'identical';
  /** Finds the events of a job that nothing here pushes. It runs only while somebody listens. */
  poll?: (signal: AbortSignal) => Promise<void>;
  private readonly listeners = new Set<(event: CommandEvent) => void>();
  private readonly unheard: CommandEvent[] = [];
  private rest?: Rest;
  private polling?: AbortController;

  constructor(
    public invocation: Invocation,
    private readonly controls: Controls,
  ) {}

  get id(): string {
    return this.invocation.id;
  }

  get effect(): Effect {
    return this.invocation.effect;
  }

  /** Its caller should not wait for it. */
  get isBackground(): boolean {
    return this.invocation.background === true;
  }

  /** Never rejects, and waits as long as it takes, also for an approval. */
  get outcome(): Promise<Outcome> {
    return new Promise((end) => this.subscribe((event) => event.type === 'ended' && end(event.outcome)));
  }

  /** Tells at once what nobody has heard yet, and then what follows. Gives the function that unsubscribes. */
  subscribe(listener: (event: CommandEvent) => void): () => void {
    for (const event of this.unheard.splice(0)) listener(event);
    if (this.rest) listener(this.rest);
    this.listeners.add(listener);
    this.startPolling();
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size > 0) return;
      this.polling?.abort();
      this.polling = undefined;
    };
  }

  /** Gives the event at which it is held, is suspended or ends, or nothing if the time is up or the caller's signal aborts first. */
  async wait(until: number, caller?: { signal: AbortSignal }, onOutput?: (chunk: OutputChunk) => void) {
    if (this.rest || until <= Date.now()) return this.rest;
    let stop!: () => void;
    const resting = new Promise<Rest>((rest) => {
      stop = this.subscribe((event) => (event.type === 'output' ? onOutput?.(event.chunk) : rest(event)));
    });
    return within(until - Date.now(), resting, caller?.signal).finally(stop);
  }

  cancel(): Promise<Cancellation> {
    return this.controls.cancel(this.invocation);
  }

  /** Lets `jobs show` find it after its request. False if it cannot be stored. */
  keep(): Promise<boolean> {
    return this.controls.keep(this.invocation);
  }

  emit(event: CommandEvent): void {
    if (event.type !== 'output') this.rest = event;
    else if (this.listeners.size === 0) this.unheard.push(event);
    for (const listener of this.listeners) listener(event);
    if (event.type === 'suspended' && this.listeners.size > 0) this.startPolling();
  }

  private startPolling(): void {
    if (!this.poll || this.polling || this.rest?.type === 'ended') return;
    // It rejects only when it is aborted.
    this.poll((this.polling = new AbortController()).signal).catch(() => {});
  }
}

/** What stands for a job that has not ended, given the event at which it rests, if any. */
export function pendingOf({ id, isBackground }: JobHandle, event?: CommandEvent): Pending {
  const suspendedFor = event?.type === 'suspended' ? event.awaits : undefined;
  return { id, isHeld: event?.type === 'held', isBackground: isBackground || undefined, suspendedFor };
}
