import type { Migration } from './migration';

export const createWebhooks: Migration = async () => {};
