import { FairSemaphore, withDeadline } from '@world/common';
import { PostgresDialect, type PostgresPoolClient } from 'kysely';
import { DatabaseError, Pool, type PoolClient, TypeOverrides, types } from 'pg';
import { AgentDeletedError, DatabaseUnavailableError, LockTimeoutError } from '../database';

const TIMEOUT_MS = 10_000;
const CONNECTIONS = { shared: 8, spare: 2 };
/** The server's own limits end a statement, and free its locks, even when the process that sent it is frozen. */
const SERVER_TIMEOUTS = {
  usual: { statement_timeout: '8s', lock_timeout: '3s', idle_in_transaction_session_timeout: '3s' },
  // A migration, or the wait for another process's, may take any time. Only one that stands still is ended.
  migrating: { idle_in_transaction_session_timeout: '10s', idle_session_timeout: '10s' },
  // A copy has its database to itself, and may stand still while it reads its source.
  copying: { statement_timeout: '0', lock_timeout: '10s', idle_in_transaction_session_timeout: '10min' },
};
/** Not sent with the login, which poolers refuse. A setting that an older server lacks is left out. */
const SET_TIMEOUTS = `select set_config(key, value, false) from json_each_text($1)
  where current_setting(key, true) is not null`;
/** Lost connection, exhausted resources, a shutdown or start, one of those limits, or a deadlock. */
const OUTAGE_CODE = /^(08|53|57|25P03|40P01)/;
const LOCK_TIMEOUT_CODE = '55P03';

interface Options {
  purpose: keyof typeof SERVER_TIMEOUTS;
  /** Who asks for a connection now. The pool is shared fairly between them. */
  currentUser?: () => string | undefined;
}

export function openPostgres(url: string, { purpose, currentUser }: Options): PostgresDialect {
  const overrides = new TypeOverrides();
  overrides.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({
    connectionString: url,
    types: overrides,
    keepAlive: true,
    max: CONNECTIONS.shared + CONNECTIONS.spare,
    connectionTimeoutMillis: TIMEOUT_MS,
    query_timeout: purpose === 'usual' ? TIMEOUT_MS : undefined,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, which its types do not say
    onConnect: (client) => client.query(SET_TIMEOUTS, [SERVER_TIMEOUTS[purpose]]),
  });
  // A broken connection also fails the query that uses it, which is where it is handled.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));

  const slots = new FairSemaphore(CONNECTIONS.shared, CONNECTIONS.spare);
  const connect = async () => {
    const freeSlot = await withDeadline(
      { timeoutMs: TIMEOUT_MS, late: () => new DatabaseUnavailableError('No connection became free') },
      ({ signal }) => slots.acquire(currentUser?.() ?? '', signal),
    );
    try {
      return namingOutages(await pool.connect(), freeSlot);
    } catch (error) {
      freeSlot();
      throw new DatabaseUnavailableError(error);
    }
  };
  return new PostgresDialect({ pool: { connect, end: () => pool.end() } });
}

/** Tells an outage from a bad query, and keeps a connection that met one from going back into the pool. */
function namingOutages(client: PoolClient, onRelease: () => void): PostgresPoolClient {
  let broken = false;
  const query = (sql: string, parameters: unknown[]) =>
    client.query(sql, parameters).catch((error: unknown) => {
      if (error instanceof DatabaseError && !OUTAGE_CODE.test(error.code ?? '')) {
        throw error.code === LOCK_TIMEOUT_CODE
          ? new LockTimeoutError(error)
          : AgentDeletedError.orOther(error);
      }
      broken = true;
      throw new DatabaseUnavailableError(error);
    });
  const release = () => {
    client.release(broken);
    onRelease();
  };
  return { query, release } as unknown as PostgresPoolClient;
}
