import { PostgresDialect, type PostgresPoolClient } from 'kysely';
import { DatabaseError, Pool, type PoolClient, TypeOverrides, types } from 'pg';
import { DatabaseUnavailableError } from '../database';

const TIMEOUT_MS = 10_000;
/** Lost connection, exhausted resources, or a server that is shutting down or starting. */
const OUTAGE_CODE = /^(08|53|57P)/;

export function openPostgres(url: string, { patient = false } = {}): PostgresDialect {
  const overrides = new TypeOverrides();
  overrides.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({
    connectionString: url,
    types: overrides,
    keepAlive: true,
    connectionTimeoutMillis: TIMEOUT_MS,
    query_timeout: patient ? undefined : TIMEOUT_MS,
  });
  // A broken connection also fails the query that uses it, which is where it is handled.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));

  const borrowers = new WeakMap<PoolClient, PostgresPoolClient>();
  const connect = async () => {
    const client = await pool
      .connect()
      .catch((error: unknown) => Promise.reject(new DatabaseUnavailableError(error)));
    if (!borrowers.has(client)) borrowers.set(client, namingOutages(client));
    return borrowers.get(client)!;
  };
  return new PostgresDialect({ pool: { connect, end: () => pool.end() } });
}

/** Tells an outage from a bad query, and keeps a connection that met one from going back into the pool. */
function namingOutages(client: PoolClient): PostgresPoolClient {
  let broken = false;
  const query = (sql: string, parameters: unknown[]) =>
    client.query(sql, parameters).catch((error: unknown) => {
      if (error instanceof DatabaseError && !OUTAGE_CODE.test(error.code ?? '')) throw error;
      broken = true;
      throw new DatabaseUnavailableError(error);
    });
  return { query, release: () => client.release(broken) } as unknown as PostgresPoolClient;
}
