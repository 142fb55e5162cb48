import { GatewayClient } from '@world/client';
import { generateKey, type Settings } from '@world/config';
import type { Effect } from '@world/sdk';
import { rmSync } from 'node:fs';
import { embeddedSettings, type Os, startEmbeddedGateway } from './embedded-gateway';
import { makeDataDirOutside, requireFolder } from './workspace';

/** These change only the workspace and the temporary database. */
const CONTAINED = ['shell', 'exo', 'env', 'jobs'];

/** A row of `GET /v1/commands`. */
interface Listed {
  environment: string;
  action: string;
  effect: Effect;
}

/**
 * An OS whose sandbox has the user's folder, on a database that is thrown away. It has the vendors' keys but no
 * operator, so outside that folder it may only read.
 */
export async function startPrivateOs(folder: string, usual: Settings): Promise<Os> {
  const workspace = requireFolder(folder);
  const dataDir = makeDataDirOutside(workspace);
  process.once('exit', () => rmSync(dataDir, { recursive: true, force: true }));
  const settings = embeddedSettings({
    WORLD_INTERFACE_KEY: generateKey(),
    WORLD_ADMIN_KEY: generateKey('wi_admin'),
    WORLD_DATA_DIR: dataDir,
    DATABASE_URL: undefined,
  });
  settings.shell.workspace = workspace;
  settings.shell.usualDataDir = usual.storage.dataDir;

  return startEmbeddedGateway(settings, async ({ url, keys }) => {
    const { data } = await new GatewayClient({ url, key: keys.agent }).request<{ data: Listed[] }>(
      'get',
      '/v1/commands',
    );
    const allow = data
      .filter(({ environment, effect }) => effect === 'read' || CONTAINED.includes(environment))
      .map(({ environment, action }) => `${environment} ${action}`);
    await new GatewayClient({ url, key: keys.admin }).request('patch', '/admin/keys/default', {
      body: { allow },
    });
    console.error(
      "--workspace runs on a private OS: no gateway's brakes or audit apply, so outside the folder it may only read.",
    );
    return keys.agent;
  });
}
