import type { Settings } from '@world/config';
import { failing, type Finding, ok } from '@world/doctor';
import { Store } from '@world/store';
import { isRecent } from '../workers';

export async function checkWorkers({ storage }: Settings): Promise<Finding> {
  const store = await Store.open(storage);
  const published = await store.environments.digests().finally(() => store.close());
  const queues = published.filter(isRecent).map(({ name }) => name);
  if (queues.length > 0) return ok(`Lately heard from for: ${queues.join(', ')}.`);
  return failing('None has been heard from in this database for 30 s. Start one with "world worker".');
}
