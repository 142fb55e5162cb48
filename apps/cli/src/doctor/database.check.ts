import type { Settings } from '@world/config';
import { Store } from '@world/store';
import { existsSync } from 'node:fs';
import { type Finding, off, ok } from './examine';

export async function checkDatabase({ storage }: Settings): Promise<Finding> {
  const { databaseUrl, dataDir } = storage;
  if (!databaseUrl && !existsSync(dataDir)) {
    return off(`SQLite, to be made in ${dataDir} at the first start.`);
  }
  const store = await Store.open(storage);
  await store.close();
  return ok(databaseUrl ? 'PostgreSQL at DATABASE_URL.' : `SQLite in ${dataDir}.`);
}
