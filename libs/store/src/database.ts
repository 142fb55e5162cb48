import type { Kysely } from 'kysely';
import type { Schema } from './schema';

export type Database = Kysely<Schema>;
export type Dialect = 'sqlite' | 'postgres';

/** The database did not answer. Nothing is wrong with the query, and a later one may work. */
export class DatabaseUnavailableError extends Error {
  override readonly name = 'DatabaseUnavailableError';

  constructor(cause: unknown) {
    super('The database is not answering.', { cause });
  }
}
