import type { DoctorCheck } from '@world/admin-api';
import { SANDBOX_CHECK, sandboxReportIn, YIELDED_NAMES } from '@world/environments';
import { queueOf } from '@world/os';
import type { Check, Environment, EnvironmentSpec } from '@world/sdk';
import { examine, type Finding, off, ok } from './examine';

export function describePlugins(names: readonly string[]): Check {
  const finding =
    names.length > 0 ? ok(`Loaded ${names.join(', ')}.`) : off('None in ./plugins or WORLD_PLUGINS.');
  return { subject: 'plugins', ...finding };
}

/** The sandbox that commands really get, if one of these is a shell that has started. */
export function describeSandbox(
  environments: readonly Pick<EnvironmentSpec, 'name' | 'details'>[],
): DoctorCheck | undefined {
  const report = sandboxReportIn(environments.find(({ name }) => name === 'shell')?.details);
  if (!report) return undefined;
  const { text, needsAttention } = report;
  return { subject: SANDBOX_CHECK, state: needsAttention ? 'warning' : 'ok', detail: `In use: ${text}` };
}

/** Each check has its own deadline. An environment with a dot in its name is a part of another one, and gets no row. */
export async function checkEnvironments(environments: readonly Environment[]): Promise<Check[]> {
  const checks = environments
    .filter(({ name }) => !name.includes('.'))
    .map((environment) =>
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
