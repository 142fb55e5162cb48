import { CompiledQuery, type Generated, type RawBuilder, sql } from 'kysely';
import type { Database, Dialect } from '../database';

export interface AuditRow {
  /** When the command ended. */
  at: number;
  account: string;
  agent: string;
  typed: string;
  ran: string;
  environment: string;
  action: string;
  status: string;
  duration_ms: number;
  tokens: number;
  job: string | null;
  operator?: string | null;
}

export interface AuditTables {
  audit: AuditRow & { id: Generated<number> };
}

export interface AuditFilter extends Partial<
  Pick<AuditRow, 'account' | 'agent' | 'environment' | 'action' | 'status'>
> {
  /** Commands whose rows pass as those of `action`. */
  countedAsAction?: readonly Pick<AuditRow, 'environment' | 'action'>[];
  since?: number;
  /** Only rows with a higher id, and then the oldest first. */
  after?: number;
  limit: number;
}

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

  list(filter: AuditFilter): Promise<(AuditRow & { id: number })[]> {
    const { action, countedAsAction = [], since, after, limit, ...exact } = filter;
    return this.db
      .selectFrom('audit')
      .selectAll()
      .where((eb) => eb.and(exact))
      .$if(action !== undefined, (query) =>
        query.where((eb) => eb.or([{ action }, ...countedAsAction].map((command) => eb.and(command)))),
      )
      .$if(since !== undefined, (query) => query.where('at', '>=', since!))
      .$if(after !== undefined, (query) => query.where('id', '>', after!))
      .orderBy('id', after === undefined ? 'desc' : 'asc')
      .limit(limit)
      .execute();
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

/** The second write of a `writeTogether`, which adds this row if the first wrote one. */
export function auditOfWritten(row: AuditRow): RawBuilder<unknown> {
  const values = COLUMNS.map((column) => withoutNul(row[column]));
  return sql`insert into audit (${sql.raw(COLUMNS.join())}) select ${sql.join(values)} from written`;
}

function withoutNul(value: string | number | null = null): string | number | null {
  return typeof value === 'string' && value.includes('\0') ? value.replaceAll('\0', '\u2400') : value;
}
