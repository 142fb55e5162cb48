import { QueueFullError } from './errors';
import type { Invocation } from './invocation';

/**
 * Counts each key's jobs in this process. It caps them, and puts those of a key with many behind those of a key
 * with few, so that a flood waits in its own line.
 */
export class InFlight {
  private readonly byAccount = new Map<string, number>();
  private readonly lines = new Map<string, { count: number; priority: number }>();

  constructor(private readonly maxInFlight: number) {}

  /** Counts it until it ends, and gives its priority. */
  add({ accountId, environment }: Invocation, ending: Promise<unknown>): number {
    const { maxInFlight } = this;
    const count = this.byAccount.get(accountId) ?? 0;
    if (count >= maxInFlight) {
      throw new QueueFullError(`This key has ${maxInFlight} commands in flight (WORLD_MAX_IN_FLIGHT).`);
    }
    this.byAccount.set(accountId, count + 1);

    const key = `${accountId} ${environment}`;
    const line = this.lines.get(key) ?? { count: 0, priority: 0 };
    this.lines.set(key, line);
    // It sinks a step each time the count doubles, and does not rise while any are left: a key never overtakes itself.
    line.priority = Math.max(line.priority, Math.floor(Math.log2(++line.count)));

    void ending.then(() => {
      this.byAccount.set(accountId, this.byAccount.get(accountId)! - 1);
      if (--line.count === 0) this.lines.delete(key);
    });
    return line.priority;
  }
}
