import { findOnPath, isExecutable } from '@world/common';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const MAC_APPS = ['Chromium', 'Google Chrome'];

/** The program that `BROWSER_PATH` names, by its path or its name, or else the first Chromium or Chrome there is. */
export function findChromium(setting?: string): string | undefined {
  if (setting === 'off') return undefined;
  if (setting?.includes('/')) return [resolve(setting)].find(isExecutable);
  if (setting) return findOnPath(setting);
  return (
    NAMES.map((name) => findOnPath(name)).find(Boolean) ?? MAC_APPS.flatMap(inApplications).find(isExecutable)
  );
}

function inApplications(app: string): string[] {
  return ['/', homedir()].map((root) => join(root, 'Applications', `${app}.app/Contents/MacOS`, app));
}
