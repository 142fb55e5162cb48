import { MB } from '@world/common';
import { LRUCache } from 'lru-cache';
import { statfs } from 'node:fs/promises';
import { measure, type DiskUsage } from './disk-usage';

const WATCH_INTERVAL_MS = 250;
/** A workspace with so few entries is cheap to measure, so it is measured after every change. */
const FEW_ENTRIES = 64;
const TRUSTED_MS = 60_000;

interface Count extends DiskUsage {
  /** The free bytes of the whole volume, just before. */
  volumeFree: number;
  at: number;
}

/**
 * Keeps workspaces to their size. A large one is counted again only when its volume has lost enough space for it to
 * be full. What others delete can hide that loss, so an old count is renewed too, while nobody waits for it.
 */
export class Quota {
  private readonly counts = new LRUCache<string, Count>({ max: 10_000 });
  private readonly limit: number;

  constructor(private readonly limitMb: number) {
    this.limit = limitMb * MB;
  }

  /** Tells the agent why nothing can be written in this workspace, if that is so. */
  async whyFull(path: string, { afterCommand = false } = {}): Promise<string | undefined> {
    const { bytes, isPartial } = await this.usage(path, afterCommand);
    if (bytes > this.limit) {
      const size = `${Math.ceil(bytes / MB)} MB, over its limit of ${this.limitMb} MB`;
      return `The workspace is full: ${size}. Delete files to write again.`;
    }
    return isPartial
      ? 'The workspace counts as full while a folder in it is unreadable or too deep. Use chmod or rm to write again.'
      : undefined;
  }

  /** Whether the workspace stays within its limit if it grows by so many bytes. */
  async hasRoom(path: string, growth: number): Promise<boolean> {
    const { bytes, isPartial } = await this.usage(path, true, growth);
    return !isPartial && bytes + growth <= this.limit;
  }

  /** Takes note of a file that was moved in, which the volume's free space does not show. */
  add(path: string, growth: number): void {
    const last = this.counts.get(path);
    if (last) last.bytes += growth;
  }

  /** Calls `onExceeded` if the workspace grows beyond the limit, until the function that it gives is called. */
  watch(path: string, onExceeded: () => void): () => void {
    const allowed = Math.max(this.limit, this.counts.get(path)?.bytes ?? 0);
    let isWatching = true;
    const look = async () => {
      const { bytes } = await this.usage(path, true);
      if (!isWatching) return;
      if (bytes > allowed) onExceeded();
      else timer.refresh();
    };
    const timer = setTimeout(() => void look(), WATCH_INTERVAL_MS);
    return () => {
      isWatching = false;
      clearTimeout(timer);
    };
  }

  private async usage(path: string, mayHaveChanged: boolean, growth = 0): Promise<DiskUsage> {
    const last = this.counts.get(path);
    const volumeFree = await freeBytes(path);
    const mustCount =
      !last ||
      last.isPartial ||
      last.bytes + growth + Math.max(0, last.volumeFree - volumeFree) > this.limit ||
      (mayHaveChanged && last.entries <= FEW_ENTRIES);
    if (mustCount) return this.count(path, volumeFree);
    if (Date.now() - last.at > TRUSTED_MS) {
      last.at = Date.now();
      void this.count(path, volumeFree);
    }
    return last;
  }

  private async count(path: string, volumeFree: number): Promise<Count> {
    const at = Date.now();
    const count = { ...(await measure(path)), volumeFree, at };
    // A count that began earlier may finish later.
    if (at >= (this.counts.get(path)?.at ?? 0)) this.counts.set(path, count);
    return count;
  }
}

function freeBytes(path: string): Promise<number> {
  return statfs(path).then(
    ({ bfree, bsize }) => bfree * bsize,
    () => 0,
  );
}
