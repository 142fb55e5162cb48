import { KeyedLock } from '@world/common';
import { MIN_ENTRY_BYTES } from './disk-usage';
import { noRoom } from './failures';
import { Quota } from './quota';
import type { Workspace } from './workspace';

/** Runs the step that puts a file in its place, if there is still room for it. */
type Commit = (move: () => Promise<void>) => Promise<void>;

/** What a file of this size takes of the quota. */
export const costOf = (size: number): number =>
  Math.max(1, Math.ceil(size / MIN_ENTRY_BYTES)) * MIN_ENTRY_BYTES;

/** Reserves space for the writes that are under way, so that together they stay within their workspace's size limit. */
export class Reservations {
  private readonly quota: Quota;
  private readonly reserved = new Map<string, number>();
  private readonly lock = new KeyedLock();

  constructor(private readonly limitMb: number) {
    this.quota = new Quota(limitMb);
  }

  /** Holds room for as long as `write` runs. A write that takes no more room is allowed in a full workspace too. */
  async reserve(
    { path, isBorrowed }: Workspace,
    growth: number,
    write: (commit: Commit) => Promise<void>,
  ): Promise<void> {
    if (isBorrowed || growth <= 0) return write((move) => move());
    let held = 0;
    const hold = (bytes: number) => {
      const total = (this.reserved.get(path) ?? 0) + bytes - held;
      held = bytes;
      if (total > 0) this.reserved.set(path, total);
      else this.reserved.delete(path);
    };
    const withRoom = (bytes: () => number, step: () => Promise<void> | void) =>
      this.lock.run(path, async () => {
        if (!(await this.quota.hasRoom(path, bytes()))) throw noRoom(this.limitMb);
        await step();
      });

    await withRoom(
      () => growth + (this.reserved.get(path) ?? 0),
      () => hold(growth),
    );
    // The shell, or another worker, may have filled the workspace meanwhile.
    const commit: Commit = (move) =>
      withRoom(
        () => growth,
        async () => {
          await move();
          this.quota.add(path, growth);
          hold(0);
        },
      );
    await write(commit).finally(() => hold(0));
  }
}
