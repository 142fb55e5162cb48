import { Injectable } from '@nestjs/common';
import type { Key, KeyList, KeySecret, PauseState as PauseView } from '@world/admin-api';
import { oneLine } from '@world/common';
import { generateKey } from '@world/config';
import {
  type Account,
  AccountsService,
  CatalogueService,
  DEFAULT_ACCOUNT,
  hashKey,
  Pattern,
  StorageQuota,
} from '@world/os';
import { type AccountRecord, type AccountRules, type PauseState, Store } from '@world/store';
import { ApiError } from '../../http/api-error';
import { timeOf } from '../times';
import { Allowances } from './allowances';
import type { KeyRules, NewKey } from './keys.dto';

/** `key` is null for the pause of all keys. */
export type KeyPause = PauseView & { key: string | null };

/** What operators do to keys. A change holds here at once, and on other gateways within a second. */
@Injectable()
export class KeysService {
  constructor(
    private readonly store: Store,
    private readonly accounts: AccountsService,
    private readonly catalogues: CatalogueService,
    private readonly quota: StorageQuota,
    private readonly allowances: Allowances,
  ) {}

  async list(): Promise<KeyList> {
    const { accounts, pauseOfAll } = await this.accounts.reload();
    const stored = await this.store.storage.usedByEach();
    const data = await Promise.all(
      accounts.map((account) => this.describe(account, stored.get(account.id) ?? 0)),
    );
    return { data, ...describePause(pauseOfAll) };
  }

  async create({ name, ...rules }: NewKey): Promise<KeySecret> {
    await this.requireKnownCommands(rules);
    const key = generateKey();
    if (!(await this.store.accounts.create(name, hashKey(key), merge({}, rules)))) {
      throw new ApiError(400, 'key_exists', `A key named "${name}" already exists.`, 'name');
    }
    await this.accounts.reload();
    return { name, key };
  }

  async change(name: string, rules: KeyRules): Promise<Key> {
    const { id } = await this.require(name);
    await this.requireKnownCommands(rules);
    await this.store.accounts.changeRules(id, (old) => merge(old, rules));
    return this.describe(await this.require(name), await this.quota.usedBy(id));
  }

  async rotate(name: string): Promise<KeySecret> {
    const key = generateKey();
    await this.update(await this.requireStored(name), { keyHash: hashKey(key) });
    return { name, key };
  }

  async revoke(name: string): Promise<{ name: string; revoked: true }> {
    await this.store.accounts.remove((await this.requireStored(name)).id);
    await this.accounts.reload();
    return { name, revoked: true };
  }

  /** The pause of all keys and each key's own are separate: a key works only when neither holds. */
  async pause(name: string | undefined, state: PauseState): Promise<KeyPause> {
    if (typeof name === 'string') {
      return { key: name, ...describePause(await this.update(await this.require(name), state)) };
    }
    await this.store.accounts.pauseAll(state);
    await this.accounts.reload();
    return { key: null, ...describePause(state) };
  }

  private async update(
    account: Account,
    changes: Partial<Pick<AccountRecord, 'keyHash'> & PauseState>,
  ): Promise<Account> {
    await this.store.accounts.update(account.id, changes);
    return this.require(account.name);
  }

  /** `param` is the field of the request that named the key, for the error. */
  async require(name: string, param?: string): Promise<Account> {
    const account = (await this.accounts.reload()).byName.get(name);
    if (account) return account;
    throw new ApiError(404, 'key_not_found', `There is no key named "${oneLine(name, 100)}".`, param);
  }

  private async requireStored(name: string): Promise<Account> {
    if (name !== DEFAULT_ACCOUNT) return this.require(name);
    throw new ApiError(
      400,
      'default_key',
      'The default key is the setting WORLD_INTERFACE_KEY. Change that, or pause the key.',
    );
  }

  /**
   * A misspelt pattern in `approve` or `budgets` would silently limit nothing. One in `allow` only allows less, so it
   * is not checked.
   */
  private async requireKnownCommands({ approve, budgets }: KeyRules): Promise<void> {
    const catalogue = await this.catalogues.current();
    for (const [field, patterns] of Object.entries({
      approve: approve ?? [],
      budgets: Object.keys(budgets ?? {}),
    })) {
      const unknown = patterns.find((written) => !catalogue.hasMatchFor(new Pattern(written)));
      if (unknown) {
        throw new ApiError(400, 'unknown_command', `"${unknown}" in ${field} matches no command.`, field);
      }
    }
  }

  private async describe({ record }: Account, storedBytes: number): Promise<Key> {
    const { id, name, rules, createdAt } = record;
    const { allow = null, approve = [], budgets = {}, spend = null } = rules;
    return {
      name,
      allow,
      approve,
      budgets,
      spend,
      allowances: await this.allowances.of(id, rules),
      ...describePause(record),
      created_at: timeOf(createdAt),
      storage_bytes: storedBytes,
    };
  }
}

export function describePause({ paused, hardPaused }: PauseState): PauseView {
  return { paused, ...(hardPaused && { hard: true }) };
}

function merge(old: AccountRules, { allow, approve, budgets, spend }: KeyRules): AccountRules {
  const pick = <Rule>(given: Rule | null | undefined, kept?: Rule) =>
    given === undefined ? kept : (given ?? undefined);
  return {
    allow: pick(allow, old.allow),
    approve: pick(approve, old.approve),
    budgets: pick(budgets, old.budgets),
    spend: pick(spend && Object.keys(spend).length === 0 ? null : spend, old.spend),
  };
}
