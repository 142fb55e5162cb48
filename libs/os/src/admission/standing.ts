import type { Outcome } from '@world/jobs';
import type { Effect } from '@world/sdk';
import type { Account } from '../accounts/account';
import { outcomeOf } from '../execution/invocation';

/** Denies a command whose key has been revoked or paused. A worker asks again, for a job that waited. */
export function standingOf(account: Account | undefined, effect: Effect): Outcome | undefined {
  if (!account) return outcomeOf('denied', 'Denied: this key has been revoked.');
  if (account.paused && effect !== 'read') {
    return outcomeOf(
      'denied',
      'Denied: an operator has paused this key. Until it is resumed, only commands that read will run.',
    );
  }
  return undefined;
}
