import type { KnownCommand } from '@world/admin-api';
import { usageOf } from '@world/interpreter';
import type { Account, Catalogue } from '@world/os';

/** With a key, only what that may run. An environment of which it may run nothing but `help` is left out. */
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
