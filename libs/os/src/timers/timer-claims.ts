import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { batched, repeat } from '@world/common';
import { type ClaimedTimer, Store } from '@world/store';

export const CLAIM_MS = 5000;
const RENEW_EVERY_MS = 1000;

/** When a timer is next due: at a time, when a job has ended, when it is woken, or never again. */
export type Next = { at: number } | { job: string } | 'idle' | 'done';

/** Keeps the claims of this process alive, and ends them. Those of one moment share a statement. */
@Injectable()
export class TimerClaims implements OnModuleDestroy {
  private readonly logger = new Logger('Timers');
  private readonly held = new Map<{ timer: ClaimedTimer }, (() => void) | undefined>();
  private readonly stop = repeat(
    RENEW_EVERY_MS,
    () => this.renewAll(),
    (error) => this.logger.debug(String(error)),
  );
  private readonly finish = forAll((timers) => this.store.timers.finish(timers));
  private readonly releaseAsDue = forAll((timers) => this.store.timers.release(timers, Date.now()));

  private readonly renew = batched((timers: readonly ClaimedTimer[]) =>
    this.store.timers.renew(timers, Date.now() + CLAIM_MS),
  );

  constructor(private readonly store: Store) {}

  /** False if the claim has been taken away. A claim that was made a moment ago is not checked. */
  async confirm(timer: ClaimedTimer): Promise<boolean> {
    return timer.until - Date.now() > CLAIM_MS - RENEW_EVERY_MS || this.renew(timer);
  }

  /** Renews it until the function that this gives is called. */
  hold(timer: ClaimedTimer, onLost?: () => void): () => void {
    const holder = { timer };
    this.held.set(holder, onLost);
    return () => this.held.delete(holder);
  }

  release(timer: ClaimedTimer, next: Next): Promise<void> {
    if (next === 'done') return this.finish(timer);
    if (next === 'idle') return this.store.timers.release([timer], null);
    if ('job' in next) return this.store.timers.releaseUntilEnded(timer, next.job);
    return next.at <= Date.now() ? this.releaseAsDue(timer) : this.store.timers.release([timer], next.at);
  }

  onModuleDestroy(): void {
    this.stop();
  }

  private async renewAll(): Promise<void> {
    await Promise.all(
      [...this.held].map(async ([{ timer }, onLost]) => (await this.renew(timer)) || onLost?.()),
    );
  }
}

function forAll(write: (timers: readonly ClaimedTimer[]) => Promise<void>) {
  return batched((timers: readonly ClaimedTimer[]) => write(timers).then(() => timers.map(() => undefined)));
}
