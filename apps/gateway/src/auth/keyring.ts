import { Injectable } from '@nestjs/common';
import { ensureKeys, type Keys, Settings } from '@world/config';
import { type Account, AccountsService, DEFAULT_ACCOUNT, hashKey } from '@world/os';
import { timingSafeEqual } from 'node:crypto';

/** Knows whose a key is. Only digests are compared, so the time taken tells nothing about any key. */
@Injectable()
export class Keyring {
  readonly keys: Keys;
  private readonly digests: Record<keyof Keys, Buffer>;

  constructor(
    settings: Settings,
    private readonly accounts: AccountsService,
  ) {
    this.keys = ensureKeys(settings);
    settings.redactor.add([this.keys.agent, this.keys.admin]);
    this.digests = {
      agent: Buffer.from(hashKey(this.keys.agent)),
      admin: Buffer.from(hashKey(this.keys.admin)),
    };
  }

  isAdmin(key: string): boolean {
    return timingSafeEqual(Buffer.from(hashKey(key)), this.digests.admin);
  }

  accountOf(key: string): Promise<Account | undefined> {
    const digest = hashKey(key);
    const isDefault = timingSafeEqual(Buffer.from(digest), this.digests.agent);
    return isDefault ? this.accounts.byId(DEFAULT_ACCOUNT) : this.accounts.byKeyHash(digest);
  }
}
