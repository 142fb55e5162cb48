import DataLoader from 'dataloader';
import { AsyncResource } from 'node:async_hooks';

/** Lets all who ask within one round of the event loop share a query. `loadAll` answers in the order of its keys. */
export function batched<Key, Value>(
  loadAll: (keys: readonly Key[]) => Promise<Value[]>,
): (key: Key) => Promise<Value> {
  // Bound, so that the shared query does not run in the async context of whoever happened to ask first.
  const loader = new DataLoader(AsyncResource.bind(loadAll), {
    cache: false,
    maxBatchSize: 200,
    batchScheduleFn: setImmediate,
  });
  return (key) => loader.load(key);
}
