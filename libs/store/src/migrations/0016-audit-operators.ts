import type { Migration } from './migration';

export const auditOperators: Migration = async (db) => {
  await db.schema.alterTable('jobs').addColumn('cancelled_by', 'text').execute();
  await db.schema.alterTable('audit').addColumn('operator', 'text').execute();
};
