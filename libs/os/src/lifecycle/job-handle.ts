import { within } from '@world/common';
import type { Invocation, Outcome, OutputChunk } from '@world/jobs';

export type CommandEvent =
  | { type: 'output'; chunk: OutputChunk }
  /** It waits for an operator. */
  | { type: 'held' }
  | { type: 'ended'; outcome: Outcome };

/** `cancelling`: it had started and was told to stop. What it has done stays done. */
export type Cancellation = 'cancelled' | 'cancelling';

/** A command that has been submitted. */
export interface JobHandle {
  readonly id: string;
  /** Set if an earlier job stands for this command, so that nothing runs now. It is settled by the time the job ends. */
  readonly replay?: 'resend' | 'identical';
  /** Never rejects, and waits as long as it takes, also for an approval. */
  readonly outcome: Promise<Outcome>;
  /** Tells at once what has happened so far, and then what follows. Gives the function that unsubscribes. */
  subscribe(listener: (event: CommandEvent) => void): () => void;
  /** Gives the event at which it is held or ends, or nothing if the caller's time runs out or its signal aborts first. */
  wait(until: number, caller: Waiter): Promise<Rest | undefined>;
  cancel(): Promise<Cancellation>;
  /** Lets `jobs show` find it after its request. False if it cannot be stored. */
  keep(): Promise<boolean>;
}

type Rest = Exclude<CommandEvent, { type: 'output' }>;

interface Waiter {
  readonly signal?: AbortSignal;
  onOutput?(chunk: OutputChunk): void;
}

interface Controls {
  cancel(invocation: Invocation): Promise<Cancellation>;
  keep(invocation: Invocation): Promise<boolean>;
}

/** The side of a handle that the lifecycle writes to. */
export class JobEmitter implements JobHandle {
  replay?: JobHandle['replay'];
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

  get outcome(): Promise<Outcome> {
    return new Promise((resolve) =>
      this.subscribe((event) => event.type === 'ended' && resolve(event.outcome)),
    );
  }

  emit(event: CommandEvent): void {
    if (event.type !== 'output') this.rest = event;
    else if (this.listeners.size === 0) this.unheard.push(event);
    for (const listener of this.listeners) listener(event);
  }

  subscribe(listener: (event: CommandEvent) => void): () => void {
    for (const event of this.unheard.splice(0)) listener(event);
    if (this.rest) listener(this.rest);
    this.listeners.add(listener);
    if (this.poll && !this.polling && this.rest?.type !== 'ended') {
      this.polling = new AbortController();
      // It rejects only when it is aborted.
      this.poll(this.polling.signal).catch(() => {});
    }
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size > 0) return;
      this.polling?.abort();
      this.polling = undefined;
    };
  }

  async wait(until: number, caller: Waiter): Promise<Rest | undefined> {
    if (this.rest || until <= Date.now()) return this.rest;
    let unsubscribe!: () => void;
    const resting = new Promise<Rest>((resolve) => {
      unsubscribe = this.subscribe((event) =>
        event.type === 'output' ? caller.onOutput?.(event.chunk) : resolve(event),
      );
    });
    return within(until - Date.now(), resting, caller.signal).finally(unsubscribe);
  }

  cancel(): Promise<Cancellation> {
    return this.controls.cancel(this.invocation);
  }

  keep(): Promise<boolean> {
    return this.controls.keep(this.invocation);
  }
}
