import { HOUR_MS } from '@world/common';
import type { Settings } from '@world/config';
import { CommandError, type CommandContext } from '@world/sdk';
import type { Store } from '@world/store';
import { packTar, workspaceEntries, Workspaces } from '@world/workspace';

/** A packed workspace counts towards no key's storage, so that an export keeps no agent from writing. */
const OWNER_OF_EXPORTS = 'exports';
/** How long a packed workspace is kept if the export never reads it, which would delete it. */
const KEPT_MS = 6 * HOUR_MS;
/** The gzip level. The gateway compresses the export again, so this only saves room in the database. */
const FASTEST = 1;

/** Gives the blob's reference as JSON. */
export async function pack(
  settings: Settings,
  store: Store,
  { agent, signal }: CommandContext,
): Promise<string> {
  const entries = workspaceEntries(new Workspaces(settings).locate(agent.id), signal);
  const blob = { agentId: OWNER_OF_EXPORTS, expiresAt: Date.now() + KEPT_MS };
  return JSON.stringify(await store.blobs.add(packTar(entries, FASTEST), blob));
}

export async function remove(settings: Settings, store: Store, { agent }: CommandContext): Promise<string> {
  // A job that comes late must spare a new agent of that name.
  const { underWay } = await store.agentDeletions.all();
  if (!underWay.has(agent.id)) throw new CommandError('The agent is not being deleted.');
  await new Workspaces(settings).remove(agent.id);
  return 'Removed.';
}
