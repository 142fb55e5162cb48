import { StartupError } from '@world/config';
import type { Command, Environment, Widget } from '@world/sdk';
import type { LoadedPlugin } from './plugins/load-plugins';
import { queueOf } from './publication';

const OS = 'the OS';
const OS_NAMES = ['os', 'help', 'env', 'jobs'];
const OS_WIDGETS = ['time', 'welcome', 'variables', 'notifications'];

/** The environments and widgets whose code is in this process. */
export class Registry {
  readonly environments: readonly Environment[];
  readonly widgets: readonly Widget[];
  private readonly pluginNames: Set<string>;

  /** Throws a `StartupError` that names both sides of a clash. */
  constructor(builtIn: LoadedPlugin, plugins: readonly LoadedPlugin[]) {
    const sources = [builtIn, ...plugins];
    const widgetsOf = (source: LoadedPlugin) => [
      ...source.environments.flatMap((environment) => environment.widgets ?? []),
      ...source.widgets,
    ];
    requireUnique('environment', OS_NAMES, sources, ({ environments }) =>
      environments.flatMap((environment) => [queueOf(environment), ...(environment.aliases ?? [])]),
    );
    requireUnique('widget', OS_WIDGETS, sources, (source) => widgetsOf(source).map(({ name }) => name));
    this.environments = sources.flatMap((source) => source.environments);
    this.widgets = sources.flatMap(widgetsOf);
    this.pluginNames = new Set(plugins.flatMap(({ environments }) => environments.map(({ name }) => name)));
  }

  isPlugin(environment: string): boolean {
    return this.pluginNames.has(environment);
  }

  command(queue: string, action: string): Command | undefined {
    return this.environments
      .find((environment) => queueOf(environment) === queue)
      ?.commands.find(({ name }) => name === action);
  }
}

function requireUnique(
  kind: string,
  reserved: string[],
  sources: readonly LoadedPlugin[],
  namesOf: (source: LoadedPlugin) => string[],
): void {
  const owners = new Map(reserved.map((name) => [name, OS]));
  for (const source of sources) {
    for (const name of namesOf(source)) {
      const owner = owners.get(name.toLowerCase());
      if (owner) {
        const clash =
          owner === source.source
            ? `is used twice in ${owner}`
            : `in ${source.source} is already taken by ${owner}`;
        throw new StartupError(`The ${kind} name "${name}" ${clash}. Choose another.`);
      }
      owners.set(name.toLowerCase(), source.source);
    }
  }
}
