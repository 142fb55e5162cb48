import { StartupError } from '@world/config';
import { existsSync, mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { isAbsolute, join, relative, sep } from 'node:path';

/** The folder's real path. It is made if it is missing. */
export function requireFolder(path: string): string {
  try {
    mkdirSync(path, { recursive: true });
    return realpathSync(path);
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const problem = code === 'EEXIST' ? 'it is not a folder' : message;
    throw new StartupError(`Cannot use "${path}" as the workspace: ${problem}.`, { cause });
  }
}

/** A new, private folder that the sandbox cannot see. */
export function makeDataDirOutside(workspace: string): string {
  const parent = [tmpdir(), homedir()].find(
    (dir) => existsSync(dir) && !contains(workspace, realpathSync(dir)),
  );
  if (!parent) {
    throw new StartupError("The OS's data would lie inside that workspace. Choose a smaller folder.");
  }
  return mkdtempSync(join(parent, 'world-agent-'));
}

function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
