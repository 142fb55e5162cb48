interface Holder {
  held: number;
  /** In order of arrival. */
  waiting: Set<() => void>;
}

/**
 * Shares a number of slots between keys. A free slot goes to the waiting key that holds fewest. The spare slots are
 * only for keys that hold none, so a key with one task need not wait for a key with many.
 */
export class FairSemaphore {
  private readonly holders = new Map<string, Holder>();
  private held = 0;

  constructor(
    private readonly slots: number,
    private readonly spareSlots: number,
  ) {}

  /** Gives the function that frees the slot, to be called once. The signal ends only the wait. */
  acquire(key: string, signal?: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const holder = this.holders.get(key) ?? { held: 0, waiting: new Set() };
      this.holders.set(key, holder);
      const grant = () => {
        signal?.removeEventListener('abort', giveUp);
        resolve(() => {
          holder.held--;
          this.held--;
          this.update(key, holder);
        });
      };
      const giveUp = () => {
        holder.waiting.delete(grant);
        reject(signal!.reason as Error);
        this.update(key, holder);
      };
      signal?.addEventListener('abort', giveUp, { once: true });
      holder.waiting.add(grant);
      this.grantWhatIsFree();
    });
  }

  async run<Value>(key: string, task: () => Promise<Value>, signal?: AbortSignal): Promise<Value> {
    const release = await this.acquire(key, signal);
    try {
      return await task();
    } finally {
      release();
    }
  }

  /** Moves the key to the back, so that keys that hold equally many take turns. */
  private update(key: string, holder: Holder): void {
    this.holders.delete(key);
    if (holder.held > 0 || holder.waiting.size > 0) this.holders.set(key, holder);
    this.grantWhatIsFree();
  }

  private grantWhatIsFree(): void {
    while (this.held < this.slots + this.spareSlots) {
      let next: Holder | undefined;
      for (const holder of this.holders.values()) {
        if (holder.waiting.size > 0 && holder.held < (next?.held ?? Infinity)) next = holder;
      }
      if (!next || (this.held >= this.slots && next.held > 0)) return;
      const [grant] = next.waiting;
      next.waiting.delete(grant!);
      next.held++;
      this.held++;
      grant!();
    }
  }
}
