import { invalidPath, leadsOut } from './failures';
import { HOME } from './workspace';

const LONGEST_PATH = 1024;
const LONGEST_NAME_BYTES = 255;
/** Windows reads these as another folder, a stream, a device or another file's short name. */
const SPECIAL_ON_WINDOWS = /[<>:"|?*\\]|[. ]$|~\d|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

const split = (path: string) => path.split('/').filter((name) => name !== '' && name !== '.');

/** The names on the way from the workspace to an absolute path, `..` among them. Nothing if it starts elsewhere. */
export function namesBelowHome(path: string): string[] | undefined {
  const [first, ...names] = split(path);
  return `/${first}` === HOME ? names : undefined;
}

/** The same for a path as an agent gives it. */
export function namesOf(path: string, cwd: string): string[] {
  if (path.length > LONGEST_PATH) throw invalidPath(`A path has at most ${LONGEST_PATH} characters.`);
  requirePrintable(path);
  const expanded = path.replace(/^~(?=\/|$)/, HOME);
  const absolute = expanded.startsWith('/') ? expanded : `${cwd}/${expanded}`;
  const names = namesBelowHome(absolute);
  if (!names) throw leadsOut(absolute);
  return names;
}

/** The names that a link's target stands for: from the workspace if it is absolute, else from the link's folder. */
export function namesOfTarget(target: string): string[] | undefined {
  return target.startsWith('/') ? namesBelowHome(target) : split(target);
}

export function requireValidName(name: string, platform = process.platform): void {
  requirePrintable(name);
  if (Buffer.byteLength(name) > LONGEST_NAME_BYTES) {
    throw invalidPath(`The name of a file or folder has at most ${LONGEST_NAME_BYTES} bytes.`);
  }
  if (platform === 'win32' && SPECIAL_ON_WINDOWS.test(name)) {
    throw invalidPath(`Windows does not allow the name ${name}.`);
  }
}

/** Replies name the path outside any markers, and a link or a folder that others made can be a part of it. */
function requirePrintable(path: string): void {
  if (/[\p{Cc}\p{Cs}]/u.test(path)) throw invalidPath('A path cannot hold control characters.');
}

export const pathOf = (names: readonly string[]): string => [HOME, ...names].join('/');

/** One spelling for all that a disk may take as the same path, ending in a slash. */
export const keyOf = (names: readonly string[]): string =>
  `${pathOf(names)}/`.normalize('NFKC').toUpperCase().toLowerCase();
