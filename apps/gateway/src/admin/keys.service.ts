import { Injectable } from '@nestjs/common';
import { generateKey } from '@world/config';
import {
  type Account,
  AccountsService,
  CatalogueService,
  DEFAULT_ACCOUNT,
  hashKey,
  Pattern,
} from '@world/os';
import { type AccountRecord, type AccountRules, Store } from '@world/store';
import { ApiError } from '../http/api-error';
import type { KeyRules, NewKey } from './keys.dto';

/** What operators do to keys. A change holds here at once, and on other gateways within a second. */
@Injectable()
export class KeysService {
  constructor(
    private readonly store: Store,
    private readonly accounts: AccountsService,
    private readonly catalogues: CatalogueService,
  ) {}

  async list(): Promise<object> {
    const { accounts, allPaused } = await this.accounts.reload();
    return { data: accounts.map(describe), paused: allPaused };
  }

  async create({ name, ...rules }: NewKey): Promise<{ name: string; key: string }> {
    const key = generateKey();
    if (!(await this.store.accounts.create(name, hashKey(key), await this.merge({}, rules)))) {
      throw new ApiError(400, 'key_exists', `A key named "${name}" already exists.`, 'name');
    }
    await this.accounts.reload();
    return { name, key };
  }

  async change(name: string, rules: KeyRules): Promise<object> {
    const account = await this.require(name);
    return describe(await this.update(account, { rules: await this.merge(account.record.rules, rules) }));
  }

  async rotate(name: string): Promise<{ name: string; key: string }> {
    const key = generateKey();
    await this.update(await this.requireStored(name), { keyHash: hashKey(key) });
    return { name, key };
  }

  async revoke(name: string): Promise<object> {
    await this.store.accounts.remove((await this.requireStored(name)).id);
    await this.accounts.reload();
    return { name, revoked: true };
  }

  /** The pause of all keys and each key's own are separate: a key works only when neither holds. */
  async pause(name: string | undefined, paused: boolean): Promise<object> {
    if (typeof name === 'string') {
      return { key: name, paused: (await this.update(await this.require(name), { paused })).paused };
    }
    await this.store.accounts.pauseAll(paused);
    await this.accounts.reload();
    return { key: null, paused };
  }

  private async update(account: Account, changes: Partial<AccountRecord>): Promise<Account> {
    await this.store.accounts.update(account.id, changes);
    return this.require(account.name);
  }

  private async require(name: string): Promise<Account> {
    const account = (await this.accounts.reload()).byName.get(name);
    if (!account) throw new ApiError(404, 'key_not_found', `There is no key named "${name}".`);
    return account;
  }

  private async requireStored(name: string): Promise<Account> {
    if (name !== DEFAULT_ACCOUNT) return this.require(name);
    throw new ApiError(
      400,
      'default_key',
      'The default key is the setting WORLD_INTERFACE_KEY. Change that, or pause the key.',
    );
  }

  private async merge(old: AccountRules, { allow, approve, budgets }: KeyRules): Promise<AccountRules> {
    await this.requireKnown('approve', approve ?? []);
    await this.requireKnown('budgets', Object.keys(budgets ?? {}));
    const pick = <Rule>(given: Rule | null | undefined, kept?: Rule) =>
      given === undefined ? kept : (given ?? undefined);
    return {
      allow: pick(allow, old.allow),
      approve: pick(approve, old.approve),
      budgets: pick(budgets, old.budgets),
    };
  }

  /** A misspelt brake would silently hold nothing. A misspelt `allow` only allows less, so it is not checked. */
  private async requireKnown(field: string, patterns: readonly string[]): Promise<void> {
    const catalogue = await this.catalogues.current();
    const unknown = patterns.find((written) => !catalogue.hasMatchFor(new Pattern(written)));
    if (unknown) {
      throw new ApiError(400, 'unknown_command', `"${unknown}" in ${field} matches no command.`, field);
    }
  }
}

function describe({ record: { name, rules, paused, createdAt } }: Account): object {
  const { allow = null, approve = [], budgets = {} } = rules;
  return { name, allow, approve, budgets, paused, created_at: new Date(createdAt).toISOString() };
}
