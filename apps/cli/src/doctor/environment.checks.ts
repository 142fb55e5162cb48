import type { Settings } from '@world/config';
import { builtInEnvironments, YIELDED_NAMES } from '@world/environments';
import { loadPlugins, queueOf } from '@world/os';
import type { Check, Environment } from '@world/sdk';
import { Store } from '@world/store';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { examine, type Finding, off, ok } from './examine';

/** They get a scratch database, so that they can be looked at while the real one is down. */
export async function checkBuiltIns(settings: Settings): Promise<Check[]> {
  const dataDir = mkdtempSync(join(tmpdir(), 'world-doctor-'));
  try {
    const store = await Store.open({ dataDir });
    return await checkEach(builtInEnvironments(settings, store)).finally(() => store.close());
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}

export async function checkPlugins(settings: Settings): Promise<Check[]> {
  const plugins = await loadPlugins(settings);
  const sources = plugins.map(({ source }) => source).join(', ');
  return [
    {
      subject: 'plugins',
      ...(sources ? ok(`Loaded ${sources}.`) : off('None in ./plugins or WORLD_PLUGINS.')),
    },
    ...(await checkEach(plugins.flatMap(({ environments }) => environments))),
  ];
}

async function checkEach(environments: readonly Environment[]): Promise<Check[]> {
  const checks = environments.map((environment) =>
    examine(environment.name, (signal) => environment.check?.(signal) ?? judgeByNeeds(environment)),
  );
  return [...(await Promise.all(checks)).flat(), ...environments.flatMap(takenNames)];
}

function takenNames(environment: Environment): Check[] {
  // The built-in itself has a queue of another name.
  const names = [queueOf(environment), ...(environment.aliases ?? [])];
  const taken = names.filter((own) => YIELDED_NAMES.includes(own));
  return taken.map((own) => ({
    subject: `built-in ${own}`,
    ...off(`It steps aside, since a plugin or an MCP server has the name ${own}. Rename that to have both.`),
  }));
}

function judgeByNeeds({ commands }: Environment): Finding {
  const needs = new Set(commands.flatMap((command) => command.needs ?? []));
  return needs.size > 0 ? off(`Needs ${[...needs].join('; ')}.`) : ok('Loaded. It has no check of its own.');
}
