import { GatewayClient } from '@world/client';
import { findKeys, type Keys, Settings } from '@world/config';

export const KEY_SETTINGS = { agent: 'WORLD_INTERFACE_KEY', admin: 'WORLD_ADMIN_KEY' } as const;

/** A client of the gateway that the settings name, with the agents' key or the operators'. */
export function connect(role: keyof Keys, settings = new Settings(process.env)): GatewayClient {
  const { server, storage } = settings;
  const setting = KEY_SETTINGS[role];
  const whenMissing = `No key was found in ${storage.dataDir}. Set ${setting}, or WORLD_DATA_DIR to the gateway's data folder.`;
  return new GatewayClient(
    { url: server.url ?? server.localUrl, key: findKeys(settings)[role] },
    { setting, whenMissing },
  );
}
