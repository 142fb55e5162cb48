import type { Settings } from '@world/config';
import { checkEnvironments, describePlugins } from '@world/doctor';
import { builtInEnvironments } from '@world/environments';
import { loadPlugins } from '@world/os';
import type { Check } from '@world/sdk';
import { Store } from '@world/store';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The built-in environments get a scratch database, so that they can be checked while the real one is down. */
export async function checkBuiltIns(settings: Settings): Promise<Check[]> {
  const dataDir = mkdtempSync(join(tmpdir(), 'world-doctor-'));
  try {
    const store = await Store.open({ dataDir });
    return await checkEnvironments(builtInEnvironments(settings, store)).finally(() => store.close());
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}

export async function checkPlugins(settings: Settings): Promise<Check[]> {
  const plugins = await loadPlugins(settings);
  return [
    describePlugins(plugins.map(({ source }) => source)),
    ...(await checkEnvironments(plugins.flatMap(({ environments }) => environments))),
  ];
}
