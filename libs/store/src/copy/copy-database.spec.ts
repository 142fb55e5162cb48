import { startPostgres } from '@test/support/postgres';
import { readFixture } from '@test/support/release';
import { fillAgent, rowsByTable } from '@test/support/stored-agent';
import { makeTempDir, removeDir } from '@test/support/temp';
import { describeWith } from '@test/support/tools';
import { sql } from 'kysely';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { Store } from '../store';
import { copyDatabase } from './copy-database';

describeWith('postgres')('copying a database', () => {
  let server, dataDir, url, events;
  let databases = 0;
  const copy = (options) =>
    copyDatabase({ dataDir, url, onEvent: (event) => events.push(event), ...options });
  const files = () =>
    readdirSync(dataDir).map((name) => [name, readFileSync(join(dataDir, name)).toString('hex')]);

  async function query(at, text) {
    const client = new Client(at);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }
  async function using(location, work) {
    const store = await Store.open(location);
    return work(store).finally(() => store.close());
  }
  const inSource = (work) => using({ dataDir }, work);
  const inTarget = (work) => using({ databaseUrl: url }, work);

  beforeAll(async () => (server = await startPostgres()));
  afterAll(() => server.close());
  beforeEach(async () => {
    [dataDir, events, url] = [makeTempDir(), [], `${server.url}${++databases}`];
    await query(server.url, `create database postgres${databases}`);
  });
  afterEach(() => removeDir(dataDir));

  it('brings every row as it is, so that no trigger counts or raises anything twice', async () => {
    const [agent, before] = await inSource(async (store) => {
      const agent = await fillAgent(store, 'scout');
      await store.drafts.remove(agent.id, await store.drafts.add(agent.id, { text: 'the second' }));
      return [agent, await rowsByTable(store)];
    });
    await copy();

    expect(events).toContainEqual({ type: 'compared', table: 'notes', source: 1, target: 1 });
    expect(events).not.toContainEqual({ type: 'left open' });
    await inTarget(async (store) => {
      expect(await rowsByTable(store)).toEqual(before);
      expect(await store.notes.list(agent.id, { filter: 'tide', limit: 5 })).toMatchObject([
        { text: expect.stringContaining('tide') },
      ]);
      const used = await store.storage.usedBy(agent.accountId, '');
      expect(await store.drafts.add(agent.id, { text: 'the third' })).toBe(3);
      expect(await store.storage.usedBy(agent.accountId, '')).toBeGreaterThan(used);
    });
  });

  it('leaves a source of release 0.1 as it was, and fills a target that has only been started', async () => {
    writeFileSync(join(dataDir, 'world.sqlite'), readFixture('release-0.1.sqlite.gz'));
    const before = files();
    await inTarget(async () => {});
    await copy();

    expect(files()).toEqual(before);
    const copied = await inTarget(rowsByTable);
    expect(copied.notes.length).toBeGreaterThan(0);
    expect(copied).toEqual(await inSource(rowsByTable));
  });

  it("refuses a target with another program's table, and adds nothing to it", async () => {
    await inSource(async () => {});
    await query(url, 'create table orders (id integer)');
    await expect(copy()).rejects.toThrow(
      'The target is not empty: it has the table orders. Nothing was copied.',
    );
    expect(await query(url, "select tablename from pg_tables where schemaname = 'public'")).toHaveLength(1);
  });

  it('refuses a target that is in use, or has been used', async () => {
    await inSource(async () => {});
    await inTarget(async (store) => {
      await expect(copy()).rejects.toThrow('Another process is connected to the target');
      await store.accounts.create('crew', 'hash', {});
    });
    await expect(copy()).rejects.toThrow('its table accounts has rows');
  });

  it('can be run again after a row has failed', async () => {
    const agent = await inSource(async (store) => {
      await sql`insert into variables values ('other', 'A', char(0))`.execute(store.db);
      return fillAgent(store, 'scout');
    });
    await expect(copy()).rejects.toThrow('The table variables could not be written');
    await inSource((store) => store.variables.unset('other', 'A'));
    await copy();
    expect(await inTarget((store) => store.agents.find(agent.id))).toMatchObject({ name: 'scout' });
  });

  it('warns of a source that is open, and copies nothing if that is written to meanwhile', async () => {
    await inSource(async (store) => {
      await store.variables.set('a', 'EARLY', '1');
      const onEvent = ({ type }) => type === 'began' && void store.variables.set('a', 'LATE', '2');
      await expect(copy({ onEvent })).rejects.toThrow('A process is writing to the source');
      await copy();
    });
    expect(events[0]).toEqual({ type: 'left open' });
    expect([...(await inTarget((store) => store.variables.all('a'))).keys()]).toEqual(['EARLY', 'LATE']);
  });

  it('stops when it is interrupted, and can be run again', async () => {
    await inSource((store) => fillAgent(store, 'scout'));
    const stopper = new AbortController();
    const onEvent = ({ table }) => table === 'notes' && stopper.abort(new Error('It was interrupted'));
    await expect(copy({ onEvent, signal: stopper.signal })).rejects.toThrow(
      /^It was interrupted. Nothing was copied.$/,
    );
    await copy();
    expect(events).toContainEqual({ type: 'compared', table: 'notes', source: 1, target: 1 });
  });

  it('names a folder that has no database', async () => {
    await expect(copy()).rejects.toThrow(`There is no world.sqlite in ${dataDir}`);
    expect(files()).toEqual([]);
  });
});
