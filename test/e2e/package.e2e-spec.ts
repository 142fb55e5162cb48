import { Child } from '@test/support/child';
import { expectConsoleAt } from '@test/support/console-files';
import { codeBlocksOf } from '@test/support/docs';
import { linkPackages, npmEnv, readJson, writeFiles } from '@test/support/files';
import { startHttpServer } from '@test/support/http-server';
import { makeTempDir, removeDir } from '@test/support/temp';
import { ROOT } from '@test/support/world';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';

const PLUGIN = `import { defineEnvironment } from 'world-interface';
export default defineEnvironment({
  name: 'tide',
  summary: 'The sea',
  commands: [{ name: 'now', summary: 'How high it is', effect: 'read', run: () => 'High water.' }],
});`;

const EXPORTS = {
  'world-interface': 'defineEnvironment',
  'world-interface/agent': 'runAgent',
  'world-interface/aibitat': 'AIbitat',
  'world-interface/aibitat/plugins': 'fileHistory',
  'world-interface/aibitat/plugins/web-browsing': 'experimental_webBrowsing',
  'world-interface/testing': 'run',
};

describe('the packed tarball, outside the checkout', () => {
  const [source, dir] = [makeTempDir(), makeTempDir()];
  const installed = join(dir, 'node_modules/world-interface');
  const node = (args, env) =>
    new Child(process.execPath, args, { cwd: dir, env: { PATH: process.env.PATH, ...env } });
  let manifest;

  beforeAll(() => {
    // Packed from a copy with no `prepare` script, so that it can never rebuild what other suites are running.
    const withoutScripts = { ...readJson(ROOT, 'package.json'), scripts: {} };
    writeFiles(source, { 'package.json': withoutScripts, '.env': 'SECRET=1', '.world/keys.json': {} });
    for (const path of ['dist', '.gitignore']) {
      cpSync(join(ROOT, path), join(source, path), { recursive: true });
    }
    const tarball = execFileSync('npm', ['pack', '--silent'], {
      cwd: source,
      env: npmEnv(),
      encoding: 'utf8',
    });

    mkdirSync(installed, { recursive: true });
    execFileSync('tar', ['-xzf', join(source, tarball.trim()), '-C', installed, '--strip-components=1']);
    manifest = readJson(installed, 'package.json');
    linkPackages(dir, Object.keys(manifest.dependencies));
  });
  afterAll(() => [source, dir].forEach(removeDir));

  it('holds no settings or data', () => {
    expect(readdirSync(installed).sort()).toEqual(['dist', 'package.json']);
  });

  it('loads no package that it does not declare', () => {
    const loaded = readdirSync(installed, { recursive: true })
      .filter((file) => file.endsWith('.js'))
      .map((file) => readFileSync(join(installed, file), 'utf8'))
      .flatMap((code) => [...code.matchAll(/\b(?:require|import)\(["']((?:@[\w-]+\/)?\w[\w:.-]*)/g)])
      .map(([, name]) => name);
    expect(loaded).toContain('commander');
    const declared = [manifest.name, ...Object.keys(manifest.dependencies)];
    expect(loaded.filter((name) => !isBuiltin(name) && !declared.includes(name))).toEqual([]);
  });

  it('has exports that work with import and require, with types', async () => {
    const script = `for (const [path, name] of ${JSON.stringify(Object.entries(EXPORTS))}) {
      import(path).then((imported) => console.log(path, typeof imported[name], typeof require(path)[name]));
    }`;
    const { stdout, stderr } = await node(['-e', script]).exited;
    expect(stderr).toBe('');
    expect(stdout.trim().split('\n').sort()).toEqual(
      Object.keys(EXPORTS).map((path) => `${path} function function`),
    );

    const targets = JSON.stringify(manifest.exports).match(/\.\/dist[^"]+/g);
    const types = targets.map((file) => file.replace(/\.(m?)js$/, '.d.$1ts'));
    expect(types.filter((file) => !existsSync(join(installed, file)))).toEqual([]);
  });

  describe("a plugin's tests", () => {
    const project = join(dir, 'author');
    const [dice, diceTest] = codeBlocksOf('docs/plugins.md', 'js');
    // None of these may be noticed.
    const settings = { REDIS_URL: 'bad', DATABASE_URL: 'bad', WORLD_PLUGINS: 'bad', LOG_LEVEL: 'debug' };
    const files = {
      '.env': 'WORLD_WIDGETS=bad',
      'package.json': {},
      'dice.js': dice,
      'dice.node.js': diceTest,
      'dice.test.js': diceTest
        .replace(/.*node:test.*/, '')
        .replace('async (t)', 'async ()')
        .replace(/ *t\.after.*(\n[^]*)(?=}\);)/, '$1await world.close();'),
      'shout.cjs': codeBlocksOf('docs/plugins.md', 'js').find((code) => code.includes('shout.js')),
      'typed.mts': `import { run, type RunResult } from 'world-interface/testing';
        const { statuses }: RunResult = await run('./shout.cjs', 'shout say hi');
        // @ts-expect-error There is no such status.
        statuses.includes('fine');
        console.log(statuses.join());`,
    };
    const inProject = (...args) =>
      new Child(process.execPath, args, { cwd: project, env: { ...settings, TMPDIR: project } }).exited;
    beforeAll(() => writeFiles(project, files));

    it('pass under node:test as the docs give them, end by themselves and leave nothing', async () => {
      const { code, stdout, stderr } = await inProject('--test-reporter=dot', 'dice.node.js');
      expect({ code, stdout: stdout.trim(), stderr }).toEqual({ code: 0, stdout: '..', stderr: '' });
      expect(readdirSync(project).sort()).toEqual(Object.keys(files).sort());
    });

    it('pass under a Jest with no configuration', async () => {
      const result = await inProject(join(ROOT, 'node_modules/jest/bin/jest.js'), '--detectOpenHandles');
      expect(result).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('2 passed') });
      expect(result.stderr).not.toContain('open handle');
    });

    it('have types that need no others, and can name a plugin by its path', async () => {
      const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
      expect(await inProject(tsc, '--strict', '--module', 'node20', 'typed.mts')).toMatchObject({
        stdout: '',
      });
      expect(await inProject('typed.mjs')).toMatchObject({ code: 0, stdout: 'ok\n', stderr: '' });
    });
  });

  it('serves notes, the shell, the web, a plugin and the console', async () => {
    const site = await startHttpServer((_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end('<h1>Harbour</h1><p>The ferry is running.</p>'),
    );
    writeFiles(dir, { 'plugins/tide.mjs': PLUGIN });
    const world = join(installed, manifest.bin.world);
    const gateway = node([world, 'serve'], { PORT: '0', WEB_ALLOW_HOSTS: site.host });
    try {
      const [, WORLD_URL] = await gateway.waitFor(/listening on (http:\/\/[\d.:]+)/);
      const terminal = node([world], { WORLD_URL });
      terminal.process.stdin.end(
        `exo create_note buy rope\nexo notes\nshell run echo $((6 * 7))x\nweb open ${site.url}\ntide now`,
      );
      expect((await terminal.exited).stdout).toMatch(/buy rope.*42x.*The ferry is running\..*High water\./s);
      await expectConsoleAt(WORLD_URL);
    } finally {
      await Promise.all([gateway.stop('SIGKILL'), site.close()]);
    }
  });
});
