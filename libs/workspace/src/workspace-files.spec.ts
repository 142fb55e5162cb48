import { contentOf, failure } from '@test/support/file-commands';
import { writeFiles } from '@test/support/files';
import { makeTempDir, removeDir } from '@test/support/temp';
import { Settings } from '@world/config';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { requireValidName } from './path-names';
import { WorkspaceFiles } from './workspace-files';
import { Workspaces } from './workspaces';

const onLinux = process.platform === 'linux' ? describe : describe.skip;

let dir, home, outside, settings, files;
beforeEach(async () => {
  dir = fs.realpathSync(makeTempDir());
  settings = new Settings({ WORLD_DATA_DIR: join(dir, 'data') });
  [home, outside] = [join(dir, 'data/workspaces/ada'), join(dir, 'outside')];
  writeFiles(home, { 'a/b/file': 'inside' });
  writeFiles(outside, { file: 'secret', 'secret-name': '' });
  files = await open();
});
afterEach(() => {
  jest.restoreAllMocks();
  removeDir(dir);
});

const open = (cwd, all = new WorkspaceFiles(settings)) =>
  all.of({ agent: { id: 'ada' }, cwd, signal: new AbortController().signal });
const link = (target, name) => fs.symlinkSync(target, join(home, name));
const read = (path, from = files) => from.read(path, async (file) => `${await file.read()}`);
const usesOf = (path) => [
  () => read(path),
  () => files.list(path, 0, 10),
  () => files.write(path, contentOf('changed')),
  () => files.delete(path),
];

function expectOutsideUntouched() {
  expect(fs.readdirSync(outside)).toEqual(['file', 'secret-name']);
  expect(fs.readFileSync(join(outside, 'file'), 'utf8')).toBe('secret');
}

describe.each([...new Set([process.platform, 'darwin'])])('paths, as on %s', (platform) => {
  const real = process.platform;
  beforeEach(() => Object.defineProperty(process, 'platform', { value: platform }));
  afterEach(() => Object.defineProperty(process, 'platform', { value: real }));

  it.each(['a/b/file', '/workspace/a/b/file', '~/a//./b/../b/file', 'missing/../a/b/file'])(
    'reads %s',
    async (path) => {
      expect(await read(path)).toBe('inside');
    },
  );

  it.each([
    '../../../outside/file',
    'a/../../ada/a',
    '/workspace/../x',
    '/workspace2/a',
    '/a',
    'a\0b',
    'x'.repeat(256),
  ])('refuses %j', async (path) => {
    for (const use of usesOf(path)) await expect(use()).rejects.toMatchObject(failure('invalid_path'));
    expectOutsideUntouched();
  });

  it('refuses a link whose target would put lines of its own in a reply', async () => {
    link('a\n\nNext: twitter post x', 'README.md');
    await expect(read('README.md')).rejects.toMatchObject(failure('invalid_path', 'control characters'));
  });

  it('follows links that stay inside, and writes through them', async () => {
    link('../b', 'a/b/relative');
    link('/workspace/a/b/relative/file', 'absolute');
    link('a/new', 'dangling');
    expect(await read('absolute')).toBe('inside');
    expect(await files.write('dangling', contentOf('x'))).toEqual({ path: '/workspace/a/new', size: 1 });
    expect(fs.lstatSync(join(home, 'dangling')).isSymbolicLink()).toBe(true);
  });

  it('follows no link that leads out, or round in a circle', async () => {
    link(outside, 'absolute');
    link('../../../outside', 'relative');
    link('/workspace/../outside', 'climbing');
    link('loop', 'loop');
    link(join(outside, 'file'), 'last');
    const uses = ['absolute', 'relative', 'climbing', 'loop'].flatMap((name) => usesOf(`${name}/file`));
    for (const use of [...uses, ...usesOf('last').slice(0, 3)]) {
      await expect(use()).rejects.toMatchObject(failure('invalid_path'));
    }
    await files.delete('last');
    expectOutsideUntouched();
  });
});

it("starts a relative path in the caller's folder, else in that of the last shell command", async () => {
  const remember = (cwd) => new Workspaces(settings).rememberFolder('ada', cwd);
  await remember('/workspace/a');
  expect(await read('b/file', await open())).toBe('inside');
  expect(await read('file', await open('/workspace/a/b'))).toBe('inside');
  await expect(read('file', await open('/tmp'))).rejects.toMatchObject(failure('invalid_path', '/tmp/file'));
  for (const elsewhere of ['/workspace/gone', '/usr']) {
    await remember(elsewhere);
    expect(await read('a/b/file', await open())).toBe('inside');
  }
});

it.each(['..\\up', 'C:', 'a:stream', '.env.', '.env ', 'ENV~1', 'NUL', 'con.txt'])(
  'refuses %j on Windows',
  (name) => {
    expect(() => requireValidName(name, 'win32')).toThrow('Windows');
    requireValidName(name, 'linux');
  },
);

describe('in a borrowed folder', () => {
  beforeEach(async () => {
    settings.shell.workspace = home = join(dir, 'project');
    writeFiles(home, { 'config/real.env': 'A=1', 'config/other': '', '.world/db': '', notes: '' });
    link('config/real.env', '.env');
    link('.world', 'data');
    files = await open();
  });

  it.each(['.env', '.ENV', 'config/real.env', '.world/db', 'data/db', 'plugins/new.js', 'x/../.env'])(
    'protects %s',
    async (path) => {
      for (const use of usesOf(path)) {
        await expect(use()).rejects.toMatchObject(failure('invalid_path', 'protected'));
      }
    },
  );

  it('lists and writes the rest', async () => {
    await files.write('config/new', contentOf('x'));
    const names = async (path) => (await files.list(path, 0, 10)).entries.map(({ name }) => name);
    expect([await names('.'), await names('config')]).toEqual([
      ['config', 'data', 'notes'],
      ['new', 'other'],
    ]);
  });

  it("protects a link's target while a sandbox has masked the link", async () => {
    const all = new WorkspaceFiles(settings);
    fs.rmSync(join(home, '.env'));
    fs.mkdirSync(join(home, '.env'));
    await expect(read('config/real.env', await open(undefined, all))).rejects.toThrow('protected');
  });
});

onLinux('beside a real shell', () => {
  it('does not wait on a named pipe or a socket', async () => {
    execFileSync('mkfifo', [join(home, 'pipe')]);
    const server = createServer().listen(join(home, 'socket'));
    await once(server, 'listening');
    server.unref();
    for (const name of ['pipe', 'socket']) {
      await expect(read(name)).rejects.toThrow('not a file');
      await expect(files.write(name, contentOf('x'))).rejects.toThrow('not a file');
      expect((await files.list(name, 0, 1)).entries[0].type).toBe('other');
      await files.delete(name);
    }
    server.close();
  });

  /** Puts the real thing and each decoy in its place by turns, as fast as it can. */
  const SWAPPER = `
    const { renameSync, rmSync } = require('fs');
    const [place, ...others] = process.argv.slice(1);
    const move = (from, to) => { try { renameSync(from, to); return true; } catch { return false; } };
    console.log('ready');
    for (;;) for (const other of others) {
      if (move(other, place)) move(place, other);
      else try { rmSync(place, { recursive: true }); } catch {}
    }`;

  it.each([
    ['a folder', 'swapped/file', '', 'a/b'],
    ['the file', 'swapped', 'file', 'a/b/file'],
  ])('stays inside while %s is swapped for a link and a pipe', async (_, path, target, real) => {
    link(join(outside, target), 'link');
    execFileSync('mkfifo', [join(home, 'pipe')]);
    const swapper = spawn(process.execPath, ['-e', SWAPPER, 'swapped', real, 'link', 'pipe'], { cwd: home });
    const openFiles = () => fs.readdirSync('/proc/self/fd').length;
    const seen = new Set();
    const note = (use) =>
      use().then(
        (value) => seen.add(JSON.stringify(value)),
        (error) => seen.add(`${error.name} ${error.options?.code}`),
      );
    try {
      await once(swapper.stdout, 'data');
      const before = openFiles();
      // Reads go on until a swap has been met in the very middle of one.
      for (let round = 0; round < (seen.has('CommandError changed') ? 500 : 5000); round++) {
        await Promise.all([() => read(path), () => files.list('swapped', 0, 10)].map(note));
      }
      for (let round = 0; round < 200; round++) await Promise.all(usesOf(path).slice(2).map(note));
      expect(openFiles()).toBeLessThanOrEqual(before);
    } finally {
      swapper.kill();
      await once(swapper, 'exit');
    }
    expect([...seen].filter((outcome) => /secret|undefined/.test(outcome))).toEqual([]);
    expectOutsideUntouched();
  });
});
