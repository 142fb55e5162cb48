import { Injectable } from '@nestjs/common';
import type { Identity } from '@world/admin-api';
import { ensureKeys, type Keys, Settings } from '@world/config';
import { type Account, AccountsService, DEFAULT_ACCOUNT, hashKey } from '@world/os';
import { type OperatorRow, Store } from '@world/store';
import { timingSafeEqual } from 'node:crypto';
import { ApiError } from '../http/api-error';
import { ADMIN_KEY_HOLDER } from './operator.decorators';

export const TOKEN_PREFIX = 'wi_operator';

/** An operator or, if `id` is null, whoever holds the admin key. */
export interface Holder {
  id: string | null;
  identity: Identity;
}

const ADMIN: Holder = { id: null, identity: ADMIN_KEY_HOLDER };

/** Finds the owner of a key or token. Only digests are compared, so the time taken tells nothing about any key. */
@Injectable()
export class Keyring {
  readonly keys: Keys;
  private readonly digests: Record<keyof Keys, Buffer>;

  constructor(
    settings: Settings,
    private readonly accounts: AccountsService,
    private readonly store: Store,
  ) {
    this.keys = ensureKeys(settings);
    settings.redactor.add([this.keys.agent, this.keys.admin]);
    this.digests = {
      agent: Buffer.from(hashKey(this.keys.agent)),
      admin: Buffer.from(hashKey(this.keys.admin)),
    };
  }

  /** Operators are read afresh each time, so that a removal holds on every gateway at once. */
  async holderOf(key: string): Promise<Holder | undefined> {
    const digest = hashKey(key);
    if (timingSafeEqual(Buffer.from(digest), this.digests.admin)) return ADMIN;
    return key.startsWith(TOKEN_PREFIX)
      ? asHolder(await this.store.operators.byTokenHash(digest))
      : undefined;
  }

  async holderById(id: Holder['id']): Promise<Holder | undefined> {
    return id === null ? ADMIN : asHolder(await this.store.operators.byId(id));
  }

  async requireHolder(key: string): Promise<Holder> {
    const holder = await this.holderOf(key);
    if (holder) return holder;
    if (await this.accountOf(key)) {
      throw new ApiError(
        403,
        'admin_key_required',
        "That is an agent's key; this route takes WORLD_ADMIN_KEY or an operator's token.",
      );
    }
    const cause = key.startsWith(TOKEN_PREFIX)
      ? 'No operator has that token. It may have been removed.'
      : 'Incorrect admin key.';
    throw new ApiError(401, 'invalid_api_key', cause);
  }

  accountOf(key: string): Promise<Account | undefined> {
    const digest = hashKey(key);
    const isDefault = timingSafeEqual(Buffer.from(digest), this.digests.agent);
    return isDefault ? this.accounts.byId(DEFAULT_ACCOUNT) : this.accounts.byKeyHash(digest);
  }
}

function asHolder(row?: OperatorRow): Holder | undefined {
  return row && { id: row.id, identity: { name: row.name, role: row.role } };
}
