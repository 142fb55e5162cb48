import { VendorError } from '@world/http';
import { worldAddress } from '../../shared/defaults';
import { OsSession, type WorldAddress } from '../../shared/os-session';
import type { AIbitatPlugin } from '../aibitat';

/** Adds the function `world`, which runs a command of the OS under the calling agent's name. */
export function worldInterface(options: Partial<WorldAddress> = {}): AIbitatPlugin {
  return {
    name: 'world-interface',
    setup(aibitat) {
      const address = worldAddress(options);
      const sessions = new Map<string, OsSession>();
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
          const session = sessions.get(agent) ?? new OsSession(address, agent);
          sessions.set(agent, session);
          try {
            return (await session.run(command, signal)).text;
          } catch (error) {
            if (error instanceof VendorError) return `Error: ${error.message}`;
            throw error;
          }
        },
      });
    },
  };
}
