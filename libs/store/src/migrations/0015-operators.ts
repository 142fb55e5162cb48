import type { Migration } from './migration';

export const createOperators: Migration = async () => {};
