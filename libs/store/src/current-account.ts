import { AsyncLocalStorage } from 'node:async_hooks';

/** The id of the key whose work is asking the database. */
export const currentAccount = new AsyncLocalStorage<string | undefined>();
