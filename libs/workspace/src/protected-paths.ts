import { loadEnvFile, type Settings } from '@world/config';
import { existsSync, lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, parse, resolve, sep } from 'node:path';

const MAX_LINKS = 40;

const isWithin = (folder: string, path: string): boolean => join(path, sep).startsWith(join(folder, sep));

/**
 * The entries of `folder` that an agent must neither read nor change, since they decide what this product loads,
 * now or when it is next started there. None lies within another, and some may not exist.
 */
export function protectedPaths(folder: string, settings: Settings): string[] {
  const loaded = [...loadedNow(settings), ...loadedIfStartedIn(folder)];
  const entries = [...loaded, ...loaded.flatMap(linksIn)].flatMap((path) => trace(path));
  const inside = [...new Set(entries)].filter((path) => isWithin(folder, path));
  return inside.filter((path) => !inside.some((other) => other !== path && isWithin(other, path)));
}

function loadedNow({ os, shell, storage, sydney }: Settings): string[] {
  const files = [storage.dataDir, shell.usualDataDir, os.mcpConfig, sydney.personaFile];
  return loadedFrom(process.cwd(), files, os.plugins);
}

function loadedIfStartedIn(folder: string): string[] {
  const variables: NodeJS.ProcessEnv = {};
  loadEnvFile(join(folder, '.env'), variables);
  const { WORLD_DATA_DIR, WORLD_MCP_CONFIG, SYDNEY_PERSONA_FILE, WORLD_PLUGINS } = variables;
  const plugins = WORLD_PLUGINS?.split(',').map((name) => name.trim());
  return loadedFrom(folder, [WORLD_DATA_DIR, WORLD_MCP_CONFIG, SYDNEY_PERSONA_FILE], plugins);
}

function loadedFrom(base: string, files: (string | undefined)[], plugins: string[] = []): string[] {
  const packages = plugins
    .filter((name) => /^[@\w]/.test(name) && !isAbsolute(name) && !existsSync(resolve(base, name)))
    .map((name) => join('node_modules', name));
  const names = ['.env', '.world', 'plugins', ...files, ...plugins, ...packages];
  return names.flatMap((name) => (name ? resolve(base, name.replace(/^~(?=[/\\])/, homedir)) : []));
}

/** A plugin folder may hold links to files that lie elsewhere. */
function linksIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}

/** Every link on the way to `path`, and where the way ends: at the thing itself, or at the first part that is missing. */
function trace(path: string): string[] {
  const links: string[] = [];
  let reached = parse(path).root;
  const ahead = path.slice(reached.length).split(sep);
  while (ahead.length > 0 && links.length < MAX_LINKS) {
    reached = join(reached, ahead.shift()!);
    const entry = entryAt(reached);
    if (entry?.isSymbolicLink()) {
      links.push(reached);
      const target = readlinkSync(reached);
      const { root } = parse(target);
      ahead.unshift(...target.slice(root.length).split(sep));
      reached = root || dirname(reached);
    } else if (!entry?.isDirectory()) break;
  }
  return links.length < MAX_LINKS ? [...links, reached] : links;
}

export function entryAt(path: string) {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
