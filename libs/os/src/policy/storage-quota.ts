import { Injectable } from '@nestjs/common';
import { MB } from '@world/common';
import { Settings } from '@world/config';
import type { Invocation } from '@world/jobs';
import { agentIdOf, Store } from '@world/store';

const TRUST_MS = 1000;
/** A guess at what a command adds: its job, and its text a few times over, as in a note and its index. */
const ESTIMATE = { bytes: 1000, bytesPerCharacter: 4 };
/** The database is asked again as soon as this many times the estimates would reach the limit. */
const SAFETY = 10;

interface Usage {
  stored: number;
  readAt: number;
  reading?: Promise<void>;
  /** Estimated bytes that have been admitted and may be missing from `stored`. */
  unread: number;
  /** The part of `unread` that is still being written. */
  writing: number;
}

/** Holds each key to `WORLD_STORAGE_MB`, without asking the database for every command. */
@Injectable()
export class StorageQuota {
  private readonly usages = new Map<string, Usage>();
  private readonly reservations = new Map<string, () => void>();

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
  ) {}

  usedBy(accountId: string): Promise<number> {
    return this.store.storage.usedBy(accountId, agentIdOf(accountId, ''));
  }

  /** Says whether the key is below its limit. If so, call `release` once the command's writes are done. */
  async reserve({ id, accountId, line }: Pick<Invocation, 'id' | 'accountId' | 'line'>): Promise<boolean> {
    const limit = this.settings.storage.limitMb * MB;
    const usage = this.usages.get(accountId) ?? { stored: 0, readAt: 0, unread: 0, writing: 0 };
    this.usages.set(accountId, usage);
    if (Date.now() - usage.readAt > TRUST_MS || usage.stored + usage.unread * SAFETY >= limit) {
      await (usage.reading ??= this.read(accountId, usage).finally(() => (usage.reading = undefined)));
    }
    if (usage.stored + usage.unread >= limit) return false;

    const bytes = ESTIMATE.bytes + line.length * ESTIMATE.bytesPerCharacter;
    usage.unread += bytes;
    usage.writing += bytes;
    this.reservations.set(id, () => (usage.writing -= bytes));
    return true;
  }

  release({ id }: Pick<Invocation, 'id'>): void {
    this.reservations.get(id)?.();
    this.reservations.delete(id);
  }

  private async read(accountId: string, usage: Usage): Promise<void> {
    const written = usage.unread - usage.writing;
    usage.stored = await this.usedBy(accountId);
    usage.unread -= written;
    usage.readAt = Date.now();
  }
}
