import type { OsContext } from '@world/sdk';

const LOSS_NOTICE =
  'The worker that ran your background processes is gone, and they have ended with it. Your files are still here.';

/** An agent's commands run one at a time. A long one gives up its turn, and runs on beside the later ones. */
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
