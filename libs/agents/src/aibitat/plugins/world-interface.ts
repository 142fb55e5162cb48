import { VendorError } from '@world/llm';
import { worldAddress } from '../../shared/defaults';
import { type WorldAddress, WorldClient } from '../../shared/world-client';
import type { AIbitatPlugin } from '../aibitat';

/** Adds the function `world`, which runs a command of the OS under the calling agent's name. */
export function worldInterface(options: Partial<WorldAddress> = {}): AIbitatPlugin {
  return {
    name: 'world-interface',
    setup(aibitat) {
      const address = worldAddress(options);
      const clients = new Map<string, WorldClient>();
      aibitat.function({
        name: 'world',
        description:
          'Runs a command on World Interface, a command line with the web, a shell, notes and more. ' +
          'Gives the screen. Send "help" to see the commands.',
        parameters: {
          type: 'object',
          properties: { command: { type: 'string', description: 'For example: web open example.com' } },
          required: ['command'],
        },
        async handler({ command }: { command: string }, { agent, signal }) {
          const client = clients.get(agent) ?? new WorldClient(address, agent);
          clients.set(agent, client);
          try {
            return (await client.run(command, signal)).text;
          } catch (error) {
            if (error instanceof VendorError) return `Error: ${error.message}`;
            throw error;
          }
        },
      });
    },
  };
}
