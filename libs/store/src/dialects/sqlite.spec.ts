import { makeTempDir, removeDir } from '@test/support/temp';
import { Kysely, sql } from 'kysely';
import { readdirSync } from 'node:fs';
import { DatabaseUnavailableError } from '../database';
import { openSqlite, SQLITE_FILE } from './sqlite';

describe('the SQLite driver', () => {
  let dir, db;
  const open = async () => new Kysely({ dialect: await openSqlite(dir) });
  const rowsOf = async (query) => (await query.execute(db)).rows;

  beforeEach(async () => {
    dir = makeTempDir();
    db = await open();
    await sql`create table things (name text)`.execute(db);
  });
  afterEach(() => db.destroy().finally(() => removeDir(dir)));

  it('gives plain rows of buffers and numbers, however large', async () => {
    const bytes = Buffer.from('abc').subarray(1);
    const query = sql`select ${bytes} as bytes, ${Buffer.alloc(0)} as empty, ${2n ** 60n} as large, ${undefined} as absent`;
    expect(await rowsOf(query)).toStrictEqual([
      { bytes, empty: Buffer.alloc(0), large: 2 ** 60, absent: null },
    ]);
  });

  it('does not take a text with a NUL for its start', async () => {
    await sql`insert into things values ('bo')`.execute(db);
    expect(await rowsOf(sql`select * from things where name = ${'bo\0x'}`)).toEqual([]);
  });

  it('names a locked file as an outage, also in a write that returns rows', async () => {
    const other = await open();
    const insert = sql`insert into things values ('bo') returning name`;
    await sql`pragma busy_timeout = 0`.execute(db);
    await sql`begin immediate`.execute(other);
    await expect(rowsOf(insert)).rejects.toThrow(DatabaseUnavailableError);
    await other.destroy();
    expect(await rowsOf(insert)).toEqual([{ name: 'bo' }]);
  });

  it('leaves everything in one file when it closes', async () => {
    await db.destroy();
    expect(readdirSync(dir)).toEqual([SQLITE_FILE]);
  });
});
