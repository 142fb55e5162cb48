import { Settings } from '@world/config';
import { copyDatabase, type CopyEvent } from '@world/store';
import { join, resolve } from 'node:path';
import { printLines, printRow } from '../output/print';

export interface CopyOptions {
  to: string;
  from?: string;
}

const WIDTHS = [22, 10];
const PROGRESS_EVERY_MS = 2000;

export async function copy({ to, from }: CopyOptions): Promise<void> {
  const url = URL.parse(to);
  // The address is not repeated, since it may hold a password.
  if (!url || !/^postgres(ql)?:\/\//.test(to)) {
    throw new Error(
      '--to takes an address such as postgres://user:password@host/database. Escape / ? # in a password.',
    );
  }
  const { storage } = new Settings(process.env);
  if (storage.databaseUrl && from === undefined) {
    throw new Error('DATABASE_URL is set, but only SQLite can be copied. Name its data folder with --from.');
  }
  const dataDir = resolve(from ?? storage.dataDir);

  // So that the temporary copy of the database is removed.
  const stopper = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.once(name, () => stopper.abort(new Error('It was interrupted')));
  }
  printLines([`Copying the database in ${dataDir} to PostgreSQL.`]);
  const rows = await copyDatabase({ dataDir, url: to, signal: stopper.signal, onEvent: reporter() });
  printLines([
    '',
    `Copied ${rows} rows, and the counts match. The source is as it was.`,
    'Next, set DATABASE_URL to the new database. With another data folder, also bring along:',
    `  ${join(dataDir, 'workspaces')}, the agents' files`,
    `  ${join(dataDir, 'keys.json')}, unless WORLD_INTERFACE_KEY and WORLD_ADMIN_KEY are set`,
  ]);
}

function reporter(): (event: CopyEvent) => void {
  let shownAt = Date.now();
  return (event) => {
    if (event.type === 'left open') {
      const advice = 'If a gateway still runs on it, what that writes after this copy stays behind.';
      console.error(`Warning: the source is in use, or its last process was killed. ${advice}`);
    } else if (event.type === 'began') printRow(['TABLE', 'SOURCE', 'TARGET'], WIDTHS);
    else if (event.type === 'compared') printRow([event.table, `${event.source}`, `${event.target}`], WIDTHS);
    else if (Date.now() - shownAt >= PROGRESS_EVERY_MS) {
      shownAt = Date.now();
      console.error(`  ${event.table}: ${event.copied} of ${event.of} rows`);
    }
  };
}
