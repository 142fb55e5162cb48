import { Injectable } from '@nestjs/common';
import type { SignInCode } from '@world/admin-api';
import { generateKey } from '@world/config';
import { Store } from '@world/store';
import { createHmac } from 'node:crypto';
import { ApiError } from '../http/api-error';
import { type Holder, Keyring } from './keyring';

/** They differ from the prefixes of keys, so that a script that looks for keys in the banner finds no code. */
const PREFIXES = { session: 'world_session', code: 'world_code' };
export const LIFE_SECONDS = { session: 7 * 24 * 3600, code: 15 * 60 };

type Kind = keyof typeof PREFIXES;

/** What a browser holds in place of a token: a session, or a code that starts one session. */
@Injectable()
export class SignIns {
  constructor(
    private readonly keyring: Keyring,
    private readonly store: Store,
  ) {}

  startSession(holder: Holder): Promise<string> {
    return this.issue('session', holder);
  }

  /** For whoever has this admin key or token. */
  async createCode(key: string): Promise<SignInCode> {
    const code = await this.issue('code', await this.keyring.requireHolder(key));
    return { code, expires_in_seconds: LIFE_SECONDS.code };
  }

  /** Finds the holder of the admin key, a token or a code. A code works only once. */
  async redeem(token: string): Promise<Holder> {
    if (!token.startsWith(PREFIXES.code)) return this.keyring.requireHolder(token);
    const code = await this.store.operators.signIns.take(this.digestOf('code', token));
    const holder = code && (await this.keyring.holderById(code.operator_id));
    if (holder) return holder;
    throw new ApiError(
      401,
      'invalid_code',
      'That sign-in link has been used or has expired. "world console" prints a new one.',
    );
  }

  async holderOf(session: string): Promise<Holder | undefined> {
    const found = await this.store.operators.signIns.find(this.digestOf('session', session));
    return found && this.keyring.holderById(found.operator_id);
  }

  async end(session: string): Promise<void> {
    await this.store.operators.signIns.take(this.digestOf('session', session));
  }

  /** Gives the new secret, which is stored only as a digest. */
  private async issue(kind: Kind, { id }: Holder): Promise<string> {
    const secret = generateKey(PREFIXES[kind]);
    await this.store.operators.signIns.add({
      digest: this.digestOf(kind, secret),
      operator_id: id,
      expires_at: Date.now() + LIFE_SECONDS[kind] * 1000,
    });
    return secret;
  }

  /** Keyed with the admin key, so that changing it ends every sign-in, although the database knows nothing of it. */
  private digestOf(kind: Kind, secret: string): string {
    return createHmac('sha256', this.keyring.keys.admin).update(`${kind}:${secret}`).digest('hex');
  }
}
