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

/** A statement was rolled back, because it waited too long for a lock. */
export class LockTimeoutError extends DatabaseUnavailableError {}

/** A write was for an agent that is being deleted, or has been. */
export class AgentDeletedError extends Error {
  override readonly name = 'AgentDeletedError';

  constructor() {
    super('An operator is deleting this agent.');
  }

  /** Turns the error of migration 0019's triggers into this one, and returns any other unchanged. */
  static orOther(error: unknown): unknown {
    return (error as Error).message === 'agent deleted' ? new AgentDeletedError() : error;
  }
}

/** An error's message with those of its causes. */
export function causesOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const own = error.message.replace(/\.$/, '') || (error as NodeJS.ErrnoException).code;
  return error.cause ? `${own} (${causesOf(error.cause)})` : `${own}`;
}
