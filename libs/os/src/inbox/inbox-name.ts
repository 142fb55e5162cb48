import type { Catalogue } from '../catalogue';

/** The commands are quick, so no worker takes this queue. It tells them from those of another `inbox`. */
export const INBOX = { name: 'inbox', queue: 'inbox.commands' } as const;

/** The built-in `inbox read`, unless a plugin or an MCP server has the name. */
export function findInboxRead(catalogue: Catalogue) {
  const entry = catalogue.find({ environment: INBOX.name, action: 'read' });
  return entry?.queue === INBOX.queue ? entry : undefined;
}
