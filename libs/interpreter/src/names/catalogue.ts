import type { CommandSpec, EnvironmentSpec } from '@world/sdk';
import { NameIndex, type Names } from './name-index';

/** The environment of the top-level `help`. */
export const OS = 'os';
export const HELP = 'help';
/** The environment of the workspace. Its name is also an everyday word, and a program's. */
export const FILE = 'file';

export interface Action {
  environment: string;
  spec: CommandSpec;
  flags: NameIndex<string>;
  /** It belongs to the built-in `file`, and not to a plugin that has taken that name. */
  isOnFiles: boolean;
}

/** An environment, with its actions indexed by name. */
export interface IndexedEnvironment {
  spec: EnvironmentSpec;
  actions: NameIndex<Action>;
  all: readonly Action[];
  help?: Action;
  defaultAction?: Action;
}

/** Every environment, action and flag, indexed by name. */
export class Catalogue {
  readonly environments: NameIndex<IndexedEnvironment>;
  /** The actions of all environments but their `help`, for a command that names no environment. */
  readonly actions: NameIndex<Action>;
  readonly help?: Action;
  /** Where a bare `ls -la` belongs, if anywhere. */
  readonly shell?: Action;
  /** The actions of the built-in `file`. */
  readonly files?: NameIndex<Action>;

  constructor(environments: readonly EnvironmentSpec[]) {
    const envs = environments.map(indexEnvironment);
    const actions = envs
      .flatMap(({ spec, all }) => (spec.mustBeNamed ? [] : all))
      .filter(({ spec }) => spec.name !== HELP);
    this.environments = new NameIndex(envs, ({ spec }) => spec);
    this.actions = new NameIndex(actions, bareNamesOf);
    this.help = envs.find(({ spec }) => spec.name === OS)?.help;
    this.shell = actions.find(({ environment, spec }) => environment === 'shell' && spec.name === 'run');
    this.files = envs.find(({ all }) => all[0]?.isOnFiles)?.actions;
  }

  helpOf({ environment }: Action): Action | undefined {
    return this.environments.exact(environment)?.items[0]?.help;
  }
}

/**
 * Whether a command must never run on a guess: others would see it, it cannot be undone, or its text could do
 * anything.
 */
export function isDangerous(spec: CommandSpec): boolean {
  return spec.effect === 'risky' || spec.text?.kind === 'verbatim' || hasLiteralFlag(spec);
}

export function hasLiteralFlag({ flags }: CommandSpec): boolean {
  return flags !== undefined && Object.values(flags).some(({ literal }) => literal);
}

/** `read`, `write` and `list` are everyday words, so without `file` before them only the likes of `read_file` count. */
function bareNamesOf({ isOnFiles, spec }: Action): Names {
  if (!isOnFiles) return spec;
  return { name: `${spec.name}_${FILE}`, synonyms: spec.synonyms?.filter((name) => name.includes('_')) };
}

function indexEnvironment(environment: EnvironmentSpec): IndexedEnvironment {
  const all = environment.commands.map((spec) => ({
    environment: environment.name,
    isOnFiles: environment.name === FILE && environment.queue !== undefined,
    spec,
    flags: new NameIndex(Object.keys(spec.flags ?? {}), (name) => ({
      name,
      aliases: spec.flags![name]!.aliases,
    })),
  }));
  return {
    spec: environment,
    actions: new NameIndex(all, ({ spec }) => spec),
    all,
    help: all.find(({ spec }) => spec.name === HELP),
    defaultAction: all.find(({ spec }) => spec.name === environment.defaultAction),
  };
}
