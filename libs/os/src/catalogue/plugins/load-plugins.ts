import { withDeadline } from '@world/common';
import { type Settings, StartupError } from '@world/config';
import type { Environment, Widget } from '@world/sdk';
import { findPlugins, type PluginLocation } from './find-plugins';

const LOAD_SECONDS = 30;
const late = () => new Error(`it was still loading after ${LOAD_SECONDS} s.`);

export interface LoadedPlugin {
  /** Its path, or the name of its package. */
  source: string;
  environments: Environment[];
  widgets: Widget[];
}

/** Throws a `StartupError`, with the path and the cause, for the first plugin that does not load. */
export async function loadPlugins(settings: Settings): Promise<LoadedPlugin[]> {
  const plugins: LoadedPlugin[] = [];
  for (const location of findPlugins(settings.os.plugins)) {
    const { source } = location;
    try {
      const contents = await withDeadline({ timeoutMs: LOAD_SECONDS * 1000, late }, () => load(location));
      settings.hideVariables(contents.environments.flatMap(({ secrets = [] }) => secrets));
      plugins.push({ source, ...contents });
    } catch (cause) {
      throw new StartupError(`Cannot load the plugin ${source}: ${settings.redactor.hide(explain(cause))}`);
    }
  }
  return plugins;
}

async function load(location: PluginLocation) {
  const [{ importPlugin }, { readExports }] = await Promise.all([
    import('./import-plugin.js'),
    import('./read-exports.js'),
  ]);
  return readExports(await importPlugin(location), location.name);
}

function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // Only the first line of a syntax error's stack says where it is.
  const place = error instanceof SyntaxError && /^.+:\d+$/m.exec(error.stack ?? '')?.[0];
  const message = error.message.split('\nRequire stack:')[0]!;
  return place ? `${message} (${place})` : message;
}
