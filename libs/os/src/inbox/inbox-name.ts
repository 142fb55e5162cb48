/**
 * No worker takes this queue, since the commands are quick. Its name tells the built-in `inbox` from a plugin of that
 * name.
 */
export const INBOX = { name: 'inbox', queue: 'inbox.commands' } as const;
