import { ApiError } from './api-error';

/** About what its connection's buffers take anyway. A command with a usual history is never turned away. */
const FREE_BYTES = 128 * 1024;
/** What one key may take, so that there is always room for the others. */
const KEY_SHARE = 0.75;

/** One body's part of the budget. Each method takes its new size, and does nothing if that lies the other way. */
export interface BodyLease {
  /** Throws a 429 if there is no room. */
  grow(bytes: number): void;
  shrink(bytes: number): void;
}

/** Bounds the memory that the request bodies of one gateway take at once. */
export class BodyBudget {
  private readonly byKey = new Map<string, number>();
  private total = 0;

  constructor(private readonly megabytes: number) {}

  lease(key: string): BodyLease {
    let held = 0;
    const growthTo = (bytes: number) => (bytes > FREE_BYTES ? bytes : 0) - held;
    const add = (growth: number) => {
      held += growth;
      this.total += growth;
      this.byKey.set(key, (this.byKey.get(key) ?? 0) + growth);
    };
    return {
      grow: (bytes) => {
        if (growthTo(bytes) <= 0) return;
        this.requireRoom(key, growthTo(bytes));
        add(growthTo(bytes));
      },
      shrink: (bytes) => growthTo(bytes) < 0 && add(growthTo(bytes)),
    };
  }

  private requireRoom(key: string, bytes: number): void {
    const limit = this.megabytes * 2 ** 20;
    if (this.total + bytes <= limit && (this.byKey.get(key) ?? 0) + bytes <= limit * KEY_SHARE) return;
    const cause = `The gateway has no room for another large request now (WORLD_BODIES_MB is ${this.megabytes}).`;
    throw new ApiError(429, 'too_many_bytes', `${cause} Try again shortly.`);
  }
}
