import type { Settings } from '@world/config';
import { CommandError, type Environment } from '@world/sdk';
import type { Store } from '@world/store';

export const WORKSPACES = { queue: 'shell.workspaces', timeoutSeconds: 3000 };

/** A packed workspace counts towards no key's storage, so that an export keeps no agent from writing. */
const OWNER_OF_EXPORTS = 'exports';
/** Its reader deletes it sooner. */
const KEPT_MS = 6 * 3_600_000;
/** The gateway compresses it again. This only spares the database. */
const FASTEST = 1;

/** The hidden commands with which an operator has a worker pack or remove an agent's whole workspace. */
export function createWorkspaces(settings: Settings, store: Store): Environment {
  const { queue, timeoutSeconds } = WORKSPACES;
  const load = () => import('@world/workspace');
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
        async run(_input, { agent, signal }) {
          const { packTar, workspaceEntries, Workspaces } = await load();
          const entries = workspaceEntries(new Workspaces(settings).locate(agent.id), signal);
          const blob = { agentId: OWNER_OF_EXPORTS, expiresAt: Date.now() + KEPT_MS };
          return JSON.stringify(await store.blobs.add(packTar(entries, FASTEST), blob));
        },
      },
      {
        name: 'remove',
        summary: 'Remove the workspace of an agent that is being deleted',
        example: `${queue} remove`,
        effect: 'risky',
        timeoutSeconds,
        async run(_input, { agent }) {
          // A job that comes late must spare a new agent of that name.
          if (!(await store.agentDeletions.all()).underWay.has(agent.id)) {
            throw new CommandError('The agent is not being deleted.');
          }
          await new (await load()).Workspaces(settings).remove(agent.id);
          return 'Removed.';
        },
      },
    ],
  };
}
