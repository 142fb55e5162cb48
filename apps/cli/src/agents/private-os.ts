import { generateKey, type Settings } from '@world/config';
import { rmSync } from 'node:fs';
import { embeddedSettings, type Os, startEmbeddedGateway } from './embedded-gateway';
import { makeDataDirOutside, requireFolder } from './workspace';

/** An OS whose sandbox has the user's folder, on a database that is thrown away. */
export function startPrivateOs(folder: string, usual: Settings): Promise<Os> {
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

  console.error("--workspace runs on a private OS, where no gateway's policy or audit applies.");
  return startEmbeddedGateway(settings);
}
