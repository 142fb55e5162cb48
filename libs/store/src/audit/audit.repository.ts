import { CompiledQuery, type RawBuilder, sql } from 'kysely';
import type { Database, Dialect } from '../database';
import type { AuditFilter } from './audit-filter';
import { indexPostgresAudit, indexSqliteAudit } from './audit-indexes';
import type { AuditRow, StoredAuditRow } from './audit-row';
import { scanAudit } from './audit-scan';

export type { AuditFilter } from './audit-filter';
export type * from './audit-row';

const COLUMNS = [
  'at',
  'account',
  'agent',
  'typed',
  'ran',
  'environment',
  'action',
  'status',
  'duration_ms',
  'tokens',
  'job',
  'operator',
] as const;
export const AUDIT_ROWS_PER_INSERT = 100;
const ROWS_PER_DELETE = 2000;

export class AuditRepository {
  private readonly inserts: string[] = [];

  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** Takes up to `AUDIT_ROWS_PER_INSERT`. Every command passes through here, and the query builder would cost more than the insert. */
  async add(rows: readonly AuditRow[]): Promise<void> {
    const values: unknown[] = [];
    for (const row of rows) for (const column of COLUMNS) values.push(withoutNul(row[column]));
    await this.db.executeQuery(
      CompiledQuery.raw((this.inserts[rows.length] ??= this.insertOf(rows.length)), values),
    );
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

  private insertOf(rowCount: number): string {
    let position = 0;
    const placeholder = () => (this.dialect === 'postgres' ? `$${++position}` : '?');
    const tuples = Array.from({ length: rowCount }, () => `(${COLUMNS.map(placeholder).join()})`);
    return `insert into audit (${COLUMNS.join()}) values ${tuples.join()}`;
  }
}

/** A following write of `writeTogether`, which adds this row if the first wrote one. `operator` may read `written`. */
export function auditOfWritten(row: AuditRow, operator?: RawBuilder<unknown>): RawBuilder<unknown> {
  const values = COLUMNS.map((column) => (column === 'operator' && operator) || withoutNul(row[column]));
  return sql`insert into audit (${sql.raw(COLUMNS.join())}) select ${sql.join(values)} from written`;
}

function withoutNul(value: string | number | null = null): string | number | null {
  return typeof value === 'string' && value.includes('\0') ? value.replaceAll('\0', '\u2400') : value;
}
