import { withDeadline } from '@world/common';
import type { Dispatcher } from '@world/jobs';
import { DatabaseUnavailableError, type Store } from '@world/store';

const PATIENCE_MS = 2000;

export interface Readiness {
  status: 'ok' | 'unavailable' | 'draining';
  /** Each is `ok`, or what is wrong. */
  checks: { database: string; queues: string };
}

/** What `/readyz` answers, on a gateway and on a worker. */
export async function checkReadiness(
  store: Store,
  queues: Pick<Dispatcher, 'requireReady'>,
  isDraining: boolean,
): Promise<Readiness> {
  const late = () => new DatabaseUnavailableError(undefined);
  const ping = withDeadline({ timeoutMs: PATIENCE_MS, late }, () => store.ping());
  const stateOf = (check: Promise<void>) =>
    check.then(
      () => 'ok',
      (error: Error) => error.message,
    );
  const [database, queueState] = await Promise.all([stateOf(ping), stateOf(queues.requireReady())]);
  const works = database === 'ok' && queueState === 'ok';
  return {
    status: isDraining ? 'draining' : works ? 'ok' : 'unavailable',
    checks: { database, queues: queueState },
  };
}
