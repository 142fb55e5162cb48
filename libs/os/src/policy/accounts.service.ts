import { Injectable, type OnModuleInit } from '@nestjs/common';
import { batched, Refreshed } from '@world/common';
import { type Deletions, type PauseState, Store } from '@world/store';
import { hash } from 'node:crypto';
import { Account } from './account';

export const DEFAULT_ACCOUNT = 'default';
/** After this long, every process knows of a change to keys or agents. */
export const KEYS_TRUSTED_MS = 1000;

/** Keys are long and random, so a fast hash protects them as well as a slow one would. */
export function hashKey(key: string): string {
  return hash('sha256', key);
}

class Snapshot {
  readonly byId: Map<string, Account>;
  readonly byName: Map<string, Account>;
  readonly byKeyHash: Map<string | null, Account>;

  constructor(
    readonly accounts: readonly Account[],
    readonly pauseOfAll: PauseState,
    readonly deletions: Deletions = { latest: 0, underWay: new Set() },
  ) {
    this.byId = new Map(accounts.map((account) => [account.id, account]));
    this.byName = new Map(accounts.map((account) => [account.name, account]));
    this.byKeyHash = new Map(accounts.map((account) => [account.record.keyHash, account]));
  }
}

/** The keys, as they were at most a second ago. A secret that is not known yet is looked up at once. */
@Injectable()
export class AccountsService implements OnModuleInit {
  private readonly snapshot = new Refreshed(new Snapshot([], { paused: false, hardPaused: false }), {
    load: () => this.load(),
    maxAgeMs: KEYS_TRUSTED_MS,
    patienceMs: 1000,
  });

  /** Reads a key from the database by its id. Calls that are made together share one query. */
  readonly latest = batched(async (ids: readonly string[]) => {
    const { byId } = await this.reload();
    return ids.map((id) => byId.get(id));
  });

  constructor(private readonly store: Store) {}

  async onModuleInit(): Promise<void> {
    await this.reload();
  }

  async byId(id: string): Promise<Account | undefined> {
    return (await this.snapshot.get()).byId.get(id);
  }

  /** Like `byId`, but a key that seems revoked or paused is read afresh, so that no work stops on stale data. */
  async confirmed(id: string, agentId: string): Promise<Account | undefined> {
    const known = await this.byId(id);
    return known && !known.isPaused(agentId) ? known : this.latest(id);
  }

  async byKeyHash(keyHash: string): Promise<Account | undefined> {
    const known = (await this.snapshot.get()).byKeyHash.get(keyHash);
    if (known || !(await this.store.accounts.hasKey(keyHash))) return known;
    return (await this.snapshot.reload()).byKeyHash.get(keyHash);
  }

  /** The deletions of agents, as of the last time that a key was looked up. */
  get deletions(): Deletions {
    return this.snapshot.latest.deletions;
  }

  /** Never reloads, so it is for a key that has just been looked up. */
  byName(name: string): Account | undefined {
    return this.snapshot.latest.byName.get(name);
  }

  reload(): Promise<Pick<Snapshot, 'accounts' | 'byId' | 'byName' | 'pauseOfAll'>> {
    return this.snapshot.reload();
  }

  private async load(): Promise<Snapshot> {
    const [records, pauseOfAll, pausedAgents, deletions] = await Promise.all([
      this.store.accounts.all(),
      this.store.accounts.pauseOfAll(),
      this.store.accounts.pausedAgents(),
      this.store.agentDeletions.all(),
    ]);
    return new Snapshot(
      records.map((record) => new Account(record, pauseOfAll, pausedAgents)),
      pauseOfAll,
      deletions,
    );
  }
}
