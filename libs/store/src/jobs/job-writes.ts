import { sql } from 'kysely';
import { AUDIT_COLUMNS, withoutNul } from '../audit/audit-row';
import type { AuditRow } from '../audit/audit.tables';
import { type ColumnTypes, inputTable, namesOf } from '../batch/input-table';
import type { Database, Dialect } from '../database';
import { type FollowingWrite, writeTogether } from '../write-together';
import type { JobChanges, JobRow, JobState } from './job-row';

const COLUMNS: Required<ColumnTypes<JobRow>> = {
  id: 'text',
  account_id: 'text',
  agent_id: 'text',
  invocation: 'text',
  state: 'text',
  outcome: 'text',
  progress: 'text',
  request_slot: 'text',
  content_slot: 'text',
  notice: 'text',
  watcher: 'text',
  watched_at: 'bigint',
  has_timers: 'bigint',
  awaits: 'text',
  expires_at: 'bigint',
  cancelled_by: 'text',
  pipe_id: 'text',
  created_at: 'bigint',
  ended_at: 'bigint',
};

export interface JobChange {
  id: string;
  agentId: string;
  from: readonly JobState[];
  changes: JobChanges;
  audit?: AuditRow;
}

/** Says of each whether it was inserted, which it is not if its id or one of its slots is taken. */
export async function insertJobs(
  db: Database,
  dialect: Dialect,
  rows: readonly JobRow[],
): Promise<boolean[]> {
  // Most columns are null in every new row.
  const given = typesOf((column) => rows.some((row) => (row[column] ?? null) !== null));
  const { rows: inserted } = await sql<{ id: string }>`
    insert into jobs (${namesOf(given)}) select * from ${inputTable(dialect, given, rows)} where true
    on conflict do nothing returning id`.execute(db);
  return areAmong(rows, inserted);
}

/** What changes must share to be made by one statement. */
export function kindOfChange({ from, changes, audit }: JobChange): string {
  return `${from.join()} ${Object.keys(typesOfChanges(changes)).join()} ${!audit}`;
}

/** Makes changes of one kind, and says of each whether its job was in a state that allows it. */
export async function changeJobs(
  db: Database,
  dialect: Dialect,
  all: readonly JobChange[],
  alongside: readonly FollowingWrite[] = [],
): Promise<boolean[]> {
  const { from, changes, audit } = all[0]!;
  const changed = typesOfChanges(changes);
  const rows = all.map(({ id, changes }) => ({ id, ...changes }));
  const assignments = Object.keys(changed).map((column) => `${column} = input.${column},`);
  // An agent that was told of a presumed ending hears the real one too.
  // `|| ''` keeps the planner to the index of ids: that of active jobs looks small, but fills with dead entries.
  const update = sql<{ id: string }>`
    update jobs set ${sql.raw(assignments.join(' '))} watched_at = ${Date.now()},
      notice = case when notice = 'given' then 'owed' else notice end
    from ${inputTable(dialect, { id: 'text', ...changed }, rows)}
    where jobs.id = input.id and jobs.state || '' in (${sql.join(from)})
    returning jobs.id, jobs.cancelled_by`;
  const following = audit ? [...alongside, auditOfEnded(dialect, all)] : alongside;
  return areAmong(all, await writeTogether(db, dialect, update, ...following));
}

/** A job that succeeded in spite of a cancellation does not name who asked for that. */
function auditOfEnded(dialect: Dialect, all: readonly JobChange[]): FollowingWrite {
  const rows = all.map(({ id, audit }) => ({ id, ...withoutNul(audit!) }));
  const values = Object.keys(AUDIT_COLUMNS).map((column) =>
    column === 'operator' ? `coalesce(case when status <> 'ok' then cancelled_by end, operator)` : column,
  );
  return sql`insert into audit (${namesOf(AUDIT_COLUMNS)}) select ${sql.raw(values.join())}
    from ${inputTable(dialect, { id: 'text', ...AUDIT_COLUMNS }, rows)} join written using (id) order by at`;
}

function typesOfChanges(changes: Partial<JobRow>): ColumnTypes<JobRow> {
  return typesOf((column) => changes[column] !== undefined);
}

function typesOf(isWanted: (column: keyof JobRow) => boolean): ColumnTypes<JobRow> {
  return Object.fromEntries(Object.entries(COLUMNS).filter(([column]) => isWanted(column as keyof JobRow)));
}

function areAmong(asked: readonly { id: string }[], written: readonly { id: string }[]): boolean[] {
  const ids = new Set(written.map(({ id }) => id));
  return asked.map(({ id }) => ids.has(id));
}
