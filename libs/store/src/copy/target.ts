import { type Kysely, sql } from 'kysely';

export interface Column {
  name: string;
  type: string;
  /** The sequence that numbers it, if one does. */
  sequence: string | null;
}

/** Merely starting a gateway or a worker writes to these. */
const WRITTEN_AT_START = ['installation', 'environments', 'sign_ins'];

/** The PostgreSQL database that is copied into, in its current schema. */
export class Target {
  constructor(private readonly db: Kysely<unknown>) {}

  /** `seeded` has the number of rows in each table of a new database. One that was started but never used passes. */
  async requireUnused(seeded: ReadonlyMap<string, number>): Promise<void> {
    const tables = await this.tables();
    for (const table of tables) {
      const most = seeded.get(table);
      if (most === undefined) throw new Error(`The target is not empty: it has the table ${table}`);
      if (!WRITTEN_AT_START.includes(table) && (await this.count(table, most + 1)) > most) {
        throw new Error(`The target is not empty: its table ${table} has rows`);
      }
    }
    // Such a process would go on under the id that the copy replaces.
    if (
      tables.includes('installation') &&
      (await this.count('installation')) > 0 &&
      (await this.hasOtherClients())
    ) {
      throw new Error('Another process is connected to the target. Stop its gateways and workers first');
    }
  }

  /**
   * For a transaction, which then has the tables to itself. All that triggers would do, such as counting storage and
   * raising events, has been done in the source, and comes with its rows.
   */
  async withoutTriggers(tables: readonly string[], work: () => Promise<void>): Promise<void> {
    const turn = async (how: 'enable' | 'disable') => {
      for (const table of tables) {
        await sql`alter table ${sql.id(table)} ${sql.raw(how)} trigger user`.execute(this.db);
      }
    };
    await turn('disable');
    await work();
    await turn('enable');
  }

  async clear(tables: readonly string[]): Promise<void> {
    await sql`truncate ${sql.join(tables.map((table) => sql.id(table)))}`.execute(this.db);
  }

  async columnsOf(table: string): Promise<Column[]> {
    const { rows } = await sql<Column>`
      select attname as name, format_type(atttypid, atttypmod) as type,
        pg_get_serial_sequence(quote_ident(${table}), attname) as sequence
      from pg_attribute where attrelid = quote_ident(${table})::regclass and attnum > 0 and not attisdropped
      order by attnum`.execute(this.db);
    return rows;
  }

  /** One array for each column, which PostgreSQL reads much faster than a parameter for each value. */
  async insert(table: string, columns: readonly Column[], rows: readonly unknown[][]): Promise<void> {
    const arrays = columns.map(
      ({ type }, index) => sql`${rows.map((row) => row[index])}::${sql.raw(type)}[]`,
    );
    await sql`insert into ${sql.id(table)} (${sql.join(columns.map(({ name }) => sql.id(name)))})
      select * from unnest(${sql.join(arrays)})`.execute(this.db);
  }

  async continueAfter(sequence: string, lastId: number): Promise<void> {
    await sql`select setval(${sequence}, ${lastId})`.execute(this.db);
  }

  /** Until this is done, queries are planned as for an empty table. */
  async analyze(table: string): Promise<void> {
    await sql`analyze ${sql.id(table)}`.execute(this.db);
  }

  async count(table: string, limit: number | null = null): Promise<number> {
    const query = sql<{
      count: number;
    }>`select count(*) from (select from ${sql.id(table)} limit ${limit}) as found`;
    return (await query.execute(this.db)).rows[0]!.count;
  }

  private async tables(): Promise<string[]> {
    const query = sql<{
      name: string;
    }>`select tablename as name from pg_tables where schemaname = current_schema() order by 1`;
    return (await query.execute(this.db)).rows.map(({ name }) => name);
  }

  private async hasOtherClients(): Promise<boolean> {
    const { rows } = await sql`select from pg_stat_activity where datname = current_database()
      and usename = current_user and backend_type = 'client backend' and pid <> pg_backend_pid()`.execute(
      this.db,
    );
    return rows.length > 0;
  }
}
