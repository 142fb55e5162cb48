import { createOsTables } from './0001-os';
import type { Migration } from './migration';

export const MIGRATIONS: Record<string, Migration> = {
  '0001-os': createOsTables,
};
