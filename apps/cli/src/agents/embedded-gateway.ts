import { printable, type WorldAddress } from '@world/agents';
import { Settings } from '@world/config';
import type { RunningGateway } from '../../../gateway/src/bootstrap';

export interface Os {
  address: WorldAddress;
  close(): Promise<void>;
}

/** The user's settings with these changes, for a silent gateway on a free loopback port. */
export function embeddedSettings(changes: Record<string, string | undefined>): Settings {
  return new Settings({
    ...process.env,
    HOST: '127.0.0.1',
    PORT: '0',
    LOG_LEVEL: 'silent',
    WORLD_PUBLIC_URL: undefined,
    REDIS_URL: undefined,
    ...changes,
  });
}

/** Starts a gateway in this process. `prepare` gives the agent's key, and the gateway is closed if it fails. */
export async function startEmbeddedGateway(
  settings: Settings,
  prepare = ({ keys }: RunningGateway) => Promise.resolve(keys.agent),
): Promise<Os> {
  const { startGateway } = await import('../../../gateway/src/bootstrap.js');
  const gateway = await startGateway(settings);
  // As in a server, a plugin's stray error must not end the run.
  process.on('uncaughtException', (error) => console.error(printable(`Uncaught: ${String(error)}`)));
  try {
    return { address: { url: gateway.url, key: await prepare(gateway) }, close: () => gateway.close() };
  } catch (error) {
    await gateway.close();
    throw error;
  }
}
