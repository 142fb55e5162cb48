import type { KnownCommand } from '@world/admin-api';
import { usageOf } from '@world/interpreter';
import type { Account, Catalogue } from '@world/os';

/** With a key, lists only the commands that it may run, and no environment in which that is only `help`. */
export function knownCommands(catalogue: Catalogue, account?: Account): KnownCommand[] {
  const allowed = catalogue.environments.flatMap(({ name }) => {
    const entries = catalogue.entriesOf(name).filter((entry) => !account || account.allows(entry));
    return name === 'os' || entries.some(({ spec }) => spec.name !== 'help') ? entries : [];
  });
  return allowed.map(({ environment, spec }) => ({
    environment,
    action: spec.name,
    usage: usageOf(environment, spec),
    summary: spec.summary,
    effect: spec.effect,
    flags: Object.keys(spec.flags ?? {}),
  }));
}
