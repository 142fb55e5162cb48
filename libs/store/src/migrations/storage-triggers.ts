import type { Dialect } from '../database';

// Released migrations call these, so what they give must never change.

/** Stands for a row's ids, times and index entries. */
const BYTES_PER_ROW = 100;

interface Trigger {
  name: string;
  table: string;
  /** Such as `insert` or `update of text`. */
  event: string;
  when?: string;
  statement: string;
}

export function createTrigger(dialect: Dialect, { name, table, event, when, statement }: Trigger): string[] {
  const head = `create trigger ${name} after ${event} on ${table} for each row ${when ? `when (${when})` : ''}`;
  if (dialect === 'sqlite') return [`${head} begin ${statement}; end`];
  return [
    `create function ${name}() returns trigger language plpgsql as $$ begin ${statement}; return null; end $$`,
    `${head} execute function ${name}()`,
  ];
}

/** The statements that count a new table's rows towards their `agent_id`'s storage. `columns` are those of no fixed size. */
export function countTowardsStorage(dialect: Dialect, table: string, columns: readonly string[]): string[] {
  const length = (value: string) =>
    dialect === 'postgres' ? `octet_length(${value})` : `length(cast(${value} as blob))`;
  const size = (row: string) =>
    `(${[BYTES_PER_ROW, ...columns.map((column) => `coalesce(${length(`${row}.${column}`)}, 0)`)].join(' + ')})`;
  const count = (name: string, event: string, row: string, bytes: string) =>
    createTrigger(dialect, {
      name: `${table}_count_${name}`,
      table,
      event,
      statement: `insert into storage (agent_id, bytes) values (${row}.agent_id, ${bytes})
        on conflict (agent_id) do update set bytes = storage.bytes + excluded.bytes`,
    });
  return [
    ...count('insert', 'insert', 'new', size('new')),
    ...count('delete', 'delete', 'old', `-${size('old')}`),
    ...count('update', `update of ${columns.join(', ')}`, 'new', `${size('new')} - ${size('old')}`),
  ];
}
