import type { Settings } from '@world/config';
import { Store } from '@world/store';
import { failing, type Finding, ok } from './examine';

/** A worker publishes its environments in the database every ten seconds. */
const SILENT_MS = 30_000;

export async function checkWorkers({ storage }: Settings): Promise<Finding> {
  const store = await Store.open(storage);
  const published = await store.environments.digests().finally(() => store.close());
  const queues = published.filter(({ seen_at }) => seen_at > Date.now() - SILENT_MS).map(({ name }) => name);
  if (queues.length > 0) return ok(`Lately heard from for: ${queues.join(', ')}.`);
  return failing('None has been heard from in this database for 30 s. Start one with "world worker".');
}
