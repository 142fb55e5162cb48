import type { OsContext } from '@world/sdk';

const LOSS_NOTICE =
  'The worker that ran your background processes is gone, and they have ended with it. Your files are still here.';

/** A command's place in the order of its agent's commands, which a long one gives up while it runs on. */
export class Turn {
  hasEnded = false;
  private timer?: NodeJS.Timeout;
  private pinned?: Promise<(() => Promise<void>) | undefined>;

  constructor(private readonly context: Pick<OsContext, 'pin' | 'endTurn'>) {}

  endAfter(seconds: number): void {
    this.timer = setTimeout(() => void (this.pinned = this.end()), seconds * 1000);
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    const unpin = await this.pinned;
    await unpin?.();
  }

  /** The pin comes first, so that the very next command finds this worker. Without one, the turn must still end. */
  private async end(): Promise<(() => Promise<void>) | undefined> {
    this.hasEnded = true;
    const unpin = await this.context.pin(LOSS_NOTICE).catch(() => undefined);
    this.context.endTurn();
    return unpin;
  }
}
