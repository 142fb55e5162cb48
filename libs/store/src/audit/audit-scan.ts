import { sql } from 'kysely';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Database, Dialect } from '../database';
import { type AuditFilter, conditionOf } from './audit-filter';
import type { StoredAuditRow } from './audit.tables';

/** No query reads more rows than this, so none blocks a gateway on SQLite or meets PostgreSQL's time limit. */
export const IDS_PER_QUERY = 25_000;

interface IdRange {
  low: number;
  high: number;
}

/** Gives every match that is stored when it begins, in batches of at most `size` rows. */
export async function* scanAudit(
  db: Database,
  dialect: Dialect,
  filter: AuditFilter,
  size: number,
): AsyncGenerator<StoredAuditRow[]> {
  const isOldestFirst = filter.after !== undefined;
  const matches = db
    .selectFrom('audit')
    .selectAll()
    .where(conditionOf(filter, dialect))
    .orderBy('id', isOldestFirst ? 'asc' : 'desc')
    .limit(size);

  let { low, high } = await idsOf(db, filter);
  while (low <= high) {
    const span = Math.min(high - low, IDS_PER_QUERY - 1);
    const [from, to] = isOldestFirst ? [low, low + span] : [high - span, high];
    const rows = await matches.where('id', '>=', from).where('id', '<=', to).execute();
    if (rows.length > 0) yield rows;
    const lastOfFullBatch = rows[size - 1]?.id;
    if (isOldestFirst) low = (lastOfFullBatch ?? to) + 1;
    else high = (lastOfFullBatch ?? from) - 1;
    await yieldToOthers();
  }
}

/** The ids that a match can have. */
async function idsOf(db: Database, { since, until, after = 0, before = Infinity }: AuditFilter) {
  const isTimed = since !== undefined || until !== undefined;
  const { low, high } = (isTimed && (await idsOfShortTime(db, since, until))) || (await allIds(db));
  return { low: Math.max(low, after + 1), high: Math.min(high, before - 1) };
}

async function allIds(db: Database): Promise<IdRange> {
  const { rows } = await sql<IdRange>`select
    coalesce((select min(id) from audit), 1) as low, coalesce((select max(id) from audit), 0) as high`.execute(
    db,
  );
  return rows[0]!;
}

/** Nothing if there are too many to read at once. A row may be written late, so the first in time need not have the lowest id. */
async function idsOfShortTime(db: Database, since = 0, until = Number.MAX_SAFE_INTEGER) {
  const { rows } = await sql<IdRange>`
    select coalesce(min(id), 1) as low, coalesce(max(id), 0) as high
    from (select id from audit where at between ${since} and ${until} order by at limit ${IDS_PER_QUERY}) as timed
    having count(*) < ${IDS_PER_QUERY}`.execute(db);
  return rows[0];
}
