import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const MAC_APPS = ['Chromium', 'Google Chrome'];

/** The program that `BROWSER_PATH` names, by its path or its name, or else the first Chromium or Chrome there is. */
export function findChromium(setting?: string): string | undefined {
  if (setting === 'off') return undefined;
  if (setting) return (setting.includes('/') ? [resolve(setting)] : onPath(setting)).find(isProgram);
  return [...NAMES.flatMap(onPath), ...MAC_APPS.flatMap(inApplications)].find(isProgram);
}

function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, name));
}

function inApplications(app: string): string[] {
  return ['/', homedir()].map((root) => join(root, 'Applications', `${app}.app/Contents/MacOS`, app));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
