import type { Outcome } from '@world/jobs';
import type { Account } from '../accounts/account';
import type { Invocation } from '../execution/invocation';

/** Denies a command whose key has been revoked, narrowed or paused. It is asked again when a job has waited. */
export function standingOf(
  account: Account | undefined,
  { environment, action, effect, scopeNames }: Invocation,
): Outcome | undefined {
  if (!account) return denial('this key has been revoked.');
  if (scopeNames && !account.allowsNames(scopeNames)) return outOfScope(environment, action);
  if (account.paused && effect !== 'read') {
    return denial('an operator has paused this key. Until it is resumed, only commands that read will run.');
  }
  return undefined;
}

export function outOfScope(environment: string, action: string): Outcome {
  return denial(`this key is not allowed to run ${environment} ${action}.`, ['help']);
}

export function denial(cause: string, hints: string[] = []): Outcome {
  return { status: 'denied', output: [{ text: `Denied: ${cause}` }], hints, neverRan: true };
}
