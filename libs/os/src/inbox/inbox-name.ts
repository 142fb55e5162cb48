/** The commands are quick, so no worker takes this queue. It tells them from those of another `inbox`. */
export const INBOX = { name: 'inbox', queue: 'inbox.commands' } as const;
