import { MB } from '@world/common';
import type { ServerResponse } from 'node:http';
import { ApiError } from './api-error';

/** About what its connection's buffers take anyway. A command with a usual history is never turned away. */
const FREE_BYTES = 128 * 1024;
/** What one key may take, so that there is always room for the others. */
const KEY_SHARE = 0.75;

/** One body's part of the budget. */
export interface BodyLease {
  /** To this size, if it is smaller now. Throws a 429 if there is no room. */
  grow(bytes: number): void;
  release(): void;
}

/** Bounds the memory that the request bodies of one gateway take at once. */
export class BodyBudget {
  private readonly byKey = new Map<string, number>();
  private total = 0;

  constructor(private readonly megabytes: number) {}

  /** It is released at the end of the response, if not before. */
  lease(key: string, response: ServerResponse): BodyLease {
    let held = 0;
    const add = (growth: number) => {
      held += growth;
      this.total += growth;
      this.byKey.set(key, (this.byKey.get(key) ?? 0) + growth);
    };
    const release = () => held > 0 && add(-held);
    return {
      grow: (bytes) => {
        if (bytes <= Math.max(held, FREE_BYTES)) return;
        this.requireRoom(key, bytes - held);
        if (held === 0) response.once('close', release);
        add(bytes - held);
      },
      release,
    };
  }

  private requireRoom(key: string, bytes: number): void {
    const limit = this.megabytes * MB;
    if (this.total + bytes <= limit && (this.byKey.get(key) ?? 0) + bytes <= limit * KEY_SHARE) return;
    const cause = `The gateway has no room for another large request now (WORLD_BODIES_MB is ${this.megabytes}).`;
    throw new ApiError(429, 'too_many_bytes', `${cause} Try again shortly.`);
  }
}
