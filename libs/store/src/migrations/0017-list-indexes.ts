import type { Migration } from './migration';

export const indexLists: Migration = async () => {};
