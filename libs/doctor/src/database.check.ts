import type { Settings } from '@world/config';
import { Store } from '@world/store';
import { existsSync } from 'node:fs';
import { type Finding, off, ok } from './examine';

/** Pings the database if the caller has it open, and otherwise opens and closes it. */
export async function checkDatabase({ storage }: Settings, open?: Store): Promise<Finding> {
  const { databaseUrl, dataDir } = storage;
  if (!databaseUrl && !existsSync(dataDir)) {
    return off(`SQLite, to be made in ${dataDir} at the first start.`);
  }
  await (open ? open.ping() : (await Store.open(storage)).close());
  return ok(databaseUrl ? 'PostgreSQL at DATABASE_URL.' : `SQLite in ${dataDir}.`);
}
