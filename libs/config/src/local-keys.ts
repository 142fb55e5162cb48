import { decodeUnicode } from '@world/common';
import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from './settings';
import { StartupError } from './startup-error';

export interface Keys {
  agent: string;
  admin: string;
}

export function generateKey(prefix = 'wi'): string {
  return `${prefix}_${randomBytes(24).toString('hex')}`;
}

const fileOf = (settings: Settings) => join(settings.storage.dataDir, 'keys.json');

/** The keys from the settings, else those that a gateway has kept in the data folder. */
export function findKeys(settings: Settings): Partial<Keys> {
  const { agentKey, adminKey } = settings.server;
  const kept = agentKey && adminKey ? undefined : readKept(fileOf(settings));
  return { agent: agentKey ?? kept?.agent, admin: adminKey ?? kept?.admin };
}

/** As `findKeys`, making and keeping those that are missing. */
export function ensureKeys(settings: Settings): Keys {
  const { agent, admin } = findKeys(settings);
  if (agent && admin) return { agent, admin };

  const file = fileOf(settings);
  const draft = `${file}.${process.pid}`;
  mkdirSync(settings.storage.dataDir, { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify({ agent: generateKey(), admin: generateKey('wi_admin') }), {
    mode: 0o600,
  });
  try {
    // Unlike a rename, a link fails if another process got there first, so both end up with the same keys.
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
  return ensureKeys(settings);
}

function readKept(file: string): Keys | undefined {
  if (!existsSync(file)) return undefined;
  try {
    const { agent, admin } = JSON.parse(decodeUnicode(readFileSync(file))) as Partial<Keys>;
    if (!agent || !admin) throw new Error('a key is missing');
    return { agent, admin };
  } catch (cause) {
    throw new StartupError(`Cannot read the keys in ${file}. Delete it to have new ones made.`, { cause });
  }
}
