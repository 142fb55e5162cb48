import { printable, type WorldAddress } from '@world/agents';
import { findKeys, generateKey, Settings, StartupError } from '@world/config';
import { rmSync } from 'node:fs';
import { makeDataDirOutside, requireFolder } from './workspace';

export interface Os {
  address: WorldAddress;
  close(): Promise<void>;
}

/** The gateway at `WORLD_URL`; without that, or for a workspace, an OS in this process. */
export async function openOs(settings: Settings, workspace?: string): Promise<Os> {
  if (workspace !== undefined) return startOnWorkspace(requireFolder(workspace), settings);
  const { url } = settings.server;
  if (!url) return start(ownSettings());

  const key = findKeys(settings).agent;
  if (!key) throw new StartupError('WORLD_URL is set, but there is no key for it. Set WORLD_INTERFACE_KEY.');
  return { address: { url, key }, close: () => Promise.resolve() };
}

async function startOnWorkspace(workspace: string, usual: Settings): Promise<Os> {
  const dataDir = makeDataDirOutside(workspace);
  process.once('exit', () => rmSync(dataDir, { recursive: true, force: true }));
  const settings = ownSettings({ WORLD_DATA_DIR: dataDir });
  settings.shell.workspace = workspace;
  settings.shell.usualDataDir = usual.storage.dataDir;
  return start(settings);
}

async function start(settings: Settings): Promise<Os> {
  const { startGateway } = await import('../../../gateway/src/bootstrap.js');
  const gateway = await startGateway(settings);
  // As in a server, a plugin's stray error must not end the run.
  process.on('uncaughtException', (error) => console.error(printable(`Uncaught: ${String(error)}`)));
  return { address: { url: gateway.url, key: gateway.keys.agent }, close: () => gateway.close() };
}

/** The user's settings, less all that would let anybody else in or join a team's stack. */
function ownSettings(overrides: Record<string, string> = {}): Settings {
  return new Settings({
    ...process.env,
    HOST: '127.0.0.1',
    PORT: '0',
    LOG_LEVEL: 'silent',
    WORLD_INTERFACE_KEY: generateKey(),
    WORLD_ADMIN_KEY: generateKey('wi_admin'),
    WORLD_PUBLIC_URL: undefined,
    REDIS_URL: undefined,
    DATABASE_URL: undefined,
    ...overrides,
  });
}
