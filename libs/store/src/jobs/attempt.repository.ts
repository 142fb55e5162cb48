import { type RawBuilder, sql } from 'kysely';
import { groupCommit } from '../batch/group-commit';
import { inputTable, namesOf } from '../batch/input-table';
import type { Database, Dialect } from '../database';
import type { JobTables } from './job-row';

type Attempt = JobTables['attempts'];

const COLUMNS = { request_key: 'text', id: 'text', fingerprint: 'text', expires_at: 'bigint' } as const;
const keyOf = (attempt: Attempt) => attempt.request_key;
const BY_REQUEST = { lockOf: keyOf, identityOf: keyOf };

/** The latest attempt at each request, for a resend to join. */
export class AttemptRepository {
  /** Makes this attempt the latest, unless a later one got there first while this one's process stood still. */
  readonly replace = groupCommit<Attempt>({
    ...BY_REQUEST,
    writeAll: (attempts) => this.upsert(attempts, sql`excluded.expires_at`),
  });

  /** The latest attempt if it has not expired, else this one. */
  readonly joinOrBegin = groupCommit<Attempt, Attempt>({
    ...BY_REQUEST,
    writeAll: async (attempts) => {
      await this.upsert(attempts, Date.now());
      const keys = attempts.map(keyOf);
      const latest = await this.db
        .selectFrom('attempts')
        .selectAll()
        .where('request_key', 'in', keys)
        .execute();
      // One that is missing has expired and been pruned between the two statements.
      return attempts.map((attempt) => latest.find((row) => keyOf(row) === keyOf(attempt)) ?? attempt);
    },
  });

  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  async prune(): Promise<void> {
    await this.db.deleteFrom('attempts').where('expires_at', '<', Date.now()).execute();
  }

  /** Each replaces the attempt before it only if that expires by then. */
  private async upsert(attempts: readonly Attempt[], expiresBy: number | RawBuilder<unknown>): Promise<void> {
    await sql`
      insert into attempts (${namesOf(COLUMNS)}) select * from ${inputTable(this.dialect, COLUMNS, attempts)} where true
      on conflict (request_key) do update
      set id = excluded.id, fingerprint = excluded.fingerprint, expires_at = excluded.expires_at
      where attempts.expires_at <= ${expiresBy}`.execute(this.db);
  }
}
