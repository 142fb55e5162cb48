import type { Settings } from '@world/config';
import type { Environment } from '@world/sdk';
import type { Variables } from './expand-endpoint';
import type { MountedServer } from './mounted-server';
import { readServerConfigs, type ServerConfig } from './server-config';
import { firstSentence } from './wording';

/** The OS's own names, and the shell's even where it is off, so that every process gives a server the same one. */
const RESERVED = ['os', 'help', 'env', 'jobs', 'preprocessor', 'shell'];

/** One environment for each server in `WORLD_MCP_CONFIG`. `variables` fill the file's `${NAME}` references. */
export function createMcpEnvironments(
  settings: Settings,
  builtIn: readonly Environment[],
  variables: Variables = process.env,
): Environment[] {
  const path = settings.os.mcpConfig;
  const configs = path ? readServerConfigs(path) : [];
  // An environment with a queue of another name steps aside for a server.
  const fixed = builtIn.filter(({ queue }) => !queue);
  const taken = [...RESERVED, ...fixed.flatMap(({ name, aliases = [] }) => [name, ...aliases])];
  return configs.map((config) => {
    let { name } = config;
    // The file also serves other programs, so a server named `search` gives way instead of stopping the start.
    while (taken.includes(name) || configs.some((other) => other !== config && other.name === name)) {
      name += '-mcp';
    }
    return createEnvironment({ ...config, name }, variables);
  });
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
