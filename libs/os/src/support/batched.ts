import DataLoader from 'dataloader';

/** Lets all who ask within one round of the event loop share a query. `loadAll` answers in the order of its keys. */
export function batched<Key, Value>(
  loadAll: (keys: readonly Key[]) => Promise<Value[]>,
): (key: Key) => Promise<Value> {
  const loader = new DataLoader(loadAll, { cache: false, maxBatchSize: 200, batchScheduleFn: setImmediate });
  return (key) => loader.load(key);
}
