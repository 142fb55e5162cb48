import { startHttpServer } from '@test/support/http-server';
import { describeInBothModes, startWorld } from '@test/support/world';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BYTES = randomBytes(3 * 2 ** 20);

describeInBothModes('world files', (mode) => {
  let world;
  const local = (path) => join(world.dir, path);
  const files = (args, env) => world.cli(['files', ...args], env).exited;
  const failure = (words) => ({ code: 1, stdout: '', stderr: expect.stringContaining(words) });
  const keyWith = async (name, rules) => ({
    WORLD_INTERFACE_KEY: (await world.admin('POST', '/admin/keys', { name, ...rules })).body.key,
  });

  beforeAll(async () => {
    world = await startWorld({ ...mode, env: { SHELL_FILE_MB: '4' } });
    writeFileSync(local('rain 100%.bin'), BYTES);
  });
  afterAll(() => world?.close());

  it("puts, lists, gets and deletes an agent's file", async () => {
    const agent = ['-a', 'späher 🦉'];
    const { stdout } = await files(['put', 'rain 100%.bin', 'data/', ...agent]);
    expect(stdout).toBe('Wrote /workspace/data/rain 100%.bin (3 MB).\n');
    expect(
      (await world.run('file list data', { agent: Buffer.from(agent[1]).toString('latin1') })).status,
    ).toBe('ok');
    expect((await files([...agent, 'list', 'data'])).stdout).toMatch(/^rain 100%\.bin +3 MB +\d{4}-/m);
    await files(['get', '/workspace/data/rain 100%.bin', 'copy', ...agent]);
    expect(readFileSync(local('copy')).equals(BYTES)).toBe(true);
    expect(await files(['get', 'data', '-', ...agent])).toMatchObject(failure('is a folder'));
    await files(['delete', 'data/rain 100%.bin', ...agent]);
    expect((await files(['list', 'data', '--json', ...agent])).stdout).toBe('{"data":[]}\n');
  });

  it('takes standard input and output, and spells out what a name hides', async () => {
    const name = 'a\u202etxt.json';
    const putting = world.cli(['files', 'put', '-', name]);
    putting.process.stdin.end('{"data": []}');
    expect((await putting.exited).stdout).toContain('a\\u202etxt');
    expect((await files(['get', name, '-'])).stdout).toBe('{"data": []}');
    expect((await files(['list'])).stdout).toContain('a\\u202etxt');
  });

  it('says what is wrong', async () => {
    writeFileSync(local('large'), Buffer.concat([BYTES, BYTES]));
    expect(await files(['put', 'large'])).toMatchObject(failure('SHELL_FILE_MB'));
    expect(await files(['put', 'missing'])).toMatchObject(failure('no file missing on this machine'));
    expect(await files(['get', '../models'])).toMatchObject(failure('outside the workspace'));
    const narrow = await keyWith('narrow', { allow: ['exo *'] });
    expect(await files(['put', 'large'], narrow)).toMatchObject(failure('not allowed to run file write'));
  });

  it('exits 2 while a read awaits approval, and fetches its result later', async () => {
    const watched = await keyWith('watched', { approve: ['file read'] });
    await files(['put', 'rain 100%.bin', 'a'], watched);
    const { code, stderr } = await files(['get', 'a'], watched);
    const [, job] = /--job (\w+)/.exec(stderr);
    expect(code).toBe(2);
    await world.admin('POST', `/admin/approvals/${job}/approve`, {});
    while ((await files(['get', 'a', '--job', job], watched)).code === 2);
    expect(readFileSync(local('a')).equals(BYTES)).toBe(true);
  });

  it('keeps the old local file when a download is cut off', async () => {
    const broken = await startHttpServer((_request, response) => {
      response.writeHead(200, { 'content-disposition': 'attachment', 'content-length': 100 });
      response.write('part', () => response.destroy());
    });
    mkdirSync(local('kept'));
    writeFileSync(local('kept/a'), 'old');
    const result = await files(['get', 'a', 'kept'], { WORLD_URL: broken.url }).finally(() => broken.close());
    expect(result).toMatchObject(failure('cut off'));
    expect([readdirSync(local('kept')), readFileSync(local('kept/a'), 'utf8')]).toEqual([['a'], 'old']);
  });
});
