import type { Settings } from '@world/config';
import type { Environment } from '@world/sdk';
import type { Variables } from './expand-endpoint';
import type { MountedServer } from './mounted-server';
import { readServerConfigs, type ServerConfig } from './server-config';
import { firstSentence } from './wording';

/** One environment for each server in `WORLD_MCP_CONFIG`. `variables` fill the file's `${NAME}` references. */
export function createMcpEnvironments(settings: Settings, variables: Variables = process.env): Environment[] {
  const path = settings.os.mcpConfig;
  return path ? readServerConfigs(path).map((config) => createEnvironment(config, variables)) : [];
}

function createEnvironment(config: ServerConfig, variables: Variables): Environment {
  let server: MountedServer | undefined;
  const mount = async () => new (await import('./mounted-server.js')).MountedServer(config, variables);

  return {
    name: config.name,
    get summary() {
      const summary = config.description ? firstSentence(config.description) : 'MCP tools';
      return server?.isDown ? `${summary} (down)` : summary;
    },
    get details() {
      return server?.details;
    },
    get commands() {
      return server?.commands ?? [];
    },
    async start() {
      server = await mount();
      await server.start();
    },
    async stop() {
      await server?.stop();
    },
    async check(signal) {
      return [await (await mount()).check(signal)];
    },
  };
}
