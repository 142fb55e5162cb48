import type { Settings } from '@world/config';
import type { Environment } from '@world/sdk';
import type { Store } from '@world/store';

export const WORKSPACES = { queue: 'shell.workspaces', timeoutSeconds: 3000 };

/** The hidden commands with which an operator has a worker pack or remove an agent's whole workspace. */
export function createWorkspaces(settings: Settings, store: Store): Environment {
  const { queue, timeoutSeconds } = WORKSPACES;
  const load = () => import('./whole-workspaces.js');
  return {
    name: queue,
    queue,
    summary: 'whole workspaces, for operators',
    concurrency: 4,
    commands: [
      {
        name: 'pack',
        summary: 'Store a workspace as a .tar.gz, for an export',
        example: `${queue} pack`,
        effect: 'read',
        timeoutSeconds,
        run: async (_input, context) => (await load()).pack(settings, store, context),
      },
      {
        name: 'remove',
        summary: 'Remove the workspace of an agent that is being deleted',
        example: `${queue} remove`,
        effect: 'risky',
        timeoutSeconds,
        run: async (_input, context) => (await load()).remove(settings, store, context),
      },
    ],
  };
}
