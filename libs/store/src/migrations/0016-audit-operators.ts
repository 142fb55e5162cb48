import type { Migration } from './migration';

export const auditOperators: Migration = async () => {};
