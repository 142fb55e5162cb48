import { StartupError } from '@world/config';
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, isAbsolute, join, parse, resolve } from 'node:path';

const DEFAULT_FOLDER = 'plugins';
const SCRIPT = /\.[cm]?js$/;
const IGNORED = /^[._]|^node_modules$|\.(spec|test)\.[cm]?js$/;

export interface PluginLocation {
  /** What messages call it. */
  source: string;
  /** The name of its file, folder or package, which a classic adapter takes as its own. */
  name: string;
  /** An absolute path, or the name of a package. */
  specifier: string;
  /** The folder from which a package's name is resolved. */
  from: string;
}

/** Turns the entries of `WORLD_PLUGINS` into modules to import, each once. */
export function findPlugins(entries: readonly string[] | undefined, from = process.cwd()): PluginLocation[] {
  const named = entries ?? (existsSync(join(from, DEFAULT_FOLDER)) ? [DEFAULT_FOLDER] : []);
  const found = named.flatMap((entry) => {
    try {
      return locate(entry, from);
    } catch (cause) {
      throw new StartupError(`Cannot load the plugin ${entry}: ${(cause as Error).message}`, { cause });
    }
  });
  return [...new Map(found.map((location) => [location.specifier, location])).values()];
}

function locate(entry: string, from: string): PluginLocation[] {
  const path = resolve(from, entry.replace(/^~(?=[/\\])/, homedir));
  if (!existsSync(path)) {
    const isPath = isAbsolute(entry) || /^[.~]/.test(entry) || existsSync(join(from, entry.split('/')[0]!));
    if (isPath) throw new Error(`there is nothing at ${path}.`);
    return [{ source: entry, name: parse(entry).name, specifier: entry, from }];
  }
  if (!statSync(path).isDirectory()) return [fileAt(path)];
  const whole = path === join(from, DEFAULT_FOLDER) ? undefined : packageAt(path);
  return whole ? [whole] : pluginsIn(path);
}

function pluginsIn(folder: string): PluginLocation[] {
  return readdirSync(folder)
    .filter((name) => !IGNORED.test(name))
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      if (statSync(path).isDirectory()) return packageAt(path) ?? [];
      return SCRIPT.test(name) ? fileAt(path) : [];
    });
}

function fileAt(path: string): PluginLocation {
  const { name, dir } = parse(path);
  const specifier = realpathSync(path);
  return { source: path, name: name === 'index' ? basename(dir) : name, specifier, from: dir };
}

/** A folder is one plugin if it has an entry point. */
function packageAt(folder: string): PluginLocation | undefined {
  const location = { source: folder, name: basename(folder), from: folder };
  const { name, exports, main } = manifestOf(folder);
  // A package may import itself by name, which leaves it to Node to read `exports`.
  if (name && exports) return { ...location, specifier: name };

  const mains = main ? [main, `${main}.js`, join(main, 'index.js')] : [];
  const entry = [...mains, 'index.js', 'index.mjs', 'index.cjs']
    .map((file) => join(folder, file))
    .find((file) => existsSync(file) && statSync(file).isFile());
  return entry ? { ...location, specifier: realpathSync(entry) } : undefined;
}

interface Manifest {
  name?: string;
  main?: string;
  exports?: unknown;
}

function manifestOf(folder: string): Manifest {
  const file = join(folder, 'package.json');
  return existsSync(file) ? (createRequire(file)(file) as Manifest) : {};
}
