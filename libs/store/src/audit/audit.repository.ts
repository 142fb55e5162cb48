import { type RawBuilder, sql } from 'kysely';
import { inputTable, namesOf } from '../batch/input-table';
import type { Database, Dialect } from '../database';
import type { AuditFilter } from './audit-filter';
import { indexPostgresAudit, indexSqliteAudit } from './audit-indexes';
import { AUDIT_COLUMNS, withoutNul } from './audit-row';
import { scanAudit } from './audit-scan';
import type { AuditRow, StoredAuditRow } from './audit.tables';

export type { AuditFilter } from './audit-filter';
export type { AuditRow, StoredAuditRow } from './audit.tables';

export const AUDIT_ROWS_PER_INSERT = 100;
const ROWS_PER_DELETE = 2000;

export class AuditRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** Takes up to `AUDIT_ROWS_PER_INSERT`. */
  async add(rows: readonly AuditRow[]): Promise<void> {
    const input = inputTable(this.dialect, AUDIT_COLUMNS, rows.map(withoutNul));
    await sql`insert into audit (${namesOf(AUDIT_COLUMNS)}) select * from ${input}`.execute(this.db);
  }

  async list({ limit, ...filter }: AuditFilter & { limit: number }): Promise<StoredAuditRow[]> {
    const rows: StoredAuditRow[] = [];
    for await (const batch of this.scan(filter, limit)) if (rows.push(...batch) >= limit) break;
    return rows.slice(0, limit);
  }

  /** Every match, in batches of at most this many rows. */
  scan(filter: AuditFilter, size: number): AsyncGenerator<StoredAuditRow[]> {
    return scanAudit(this.db, this.dialect, filter, Math.max(size, 1));
  }

  /** Builds the indexes that are missing, unless another process is doing so. */
  buildIndexes(databaseUrl: string | undefined, signal: AbortSignal): Promise<void> {
    return databaseUrl ? indexPostgresAudit(this.db, databaseUrl, signal) : indexSqliteAudit(this.db, signal);
  }

  /** Deletes some of the rows from before then, and says whether more may be left. */
  async prune(before: number): Promise<boolean> {
    const old = this.db.selectFrom('audit').select('id').where('at', '<', before).limit(ROWS_PER_DELETE);
    const { numDeletedRows } = await this.db
      .deleteFrom('audit')
      .where('id', 'in', old)
      .executeTakeFirstOrThrow();
    return numDeletedRows >= ROWS_PER_DELETE;
  }
}

/** A following write of `writeTogether`, which adds this row if the first wrote one. */
export function auditOfWritten(row: AuditRow): RawBuilder<unknown> {
  const stored = withoutNul(row);
  const values = Object.keys(AUDIT_COLUMNS).map((column) => stored[column as keyof AuditRow] ?? null);
  return sql`insert into audit (${namesOf(AUDIT_COLUMNS)}) select ${sql.join(values)} from written`;
}
