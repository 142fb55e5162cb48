import { Child } from '@test/support/child';
import { npmEnv, readJson, writeFiles } from '@test/support/files';
import { makeTempDir, removeDir } from '@test/support/temp';
import { ROOT } from '@test/support/world';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

const SERVER = `
  const timer = setInterval(() => {}, 1000);
  process.on('SIGTERM', () => { console.log('drained'); clearInterval(timer); });
  console.log('running ' + process.argv.slice(2));`;

const COMPILER = `
  const fs = require('node:fs');
  fs.appendFileSync('builds.log', 'x');
  fs.cpSync('apps/main.ts', 'dist/apps/cli/src/main.js');
  process.exit(fs.existsSync('libs/broken.ts') ? 1 : 0);`;

// The real scripts and the real npm, in a project small enough to install and build in a moment.
describe('npm start', () => {
  const [dir, project] = [makeTempDir(), makeTempDir()];
  const env = npmEnv({
    NODE_ENV: 'production',
    npm_config_offline: 'true',
    npm_config_install_links: 'true',
  });
  const npm = (...args) => new Child('npm', args, { cwd: dir, env });
  const builds = () => readFileSync(join(dir, 'builds.log'), 'utf8').length;

  async function startAndStop() {
    const start = npm('start');
    await start.waitFor(/running serve/);
    return start.stop('SIGTERM');
  }

  beforeAll(async () => {
    const { name, version, engines, bin, files, workspaces, scripts } = readJson(ROOT, 'package.json');
    cpSync(join(ROOT, 'scripts'), join(dir, 'scripts'), { recursive: true });
    writeFiles(dir, {
      'package.json': {
        ...{ name, version, engines, bin, files, workspaces, scripts },
        dependencies: { fastify: 'file:fastify' },
        devDependencies: { vite: 'file:vite' },
      },
      'fastify/package.json': { name: 'fastify', version: '1.0.0' },
      'scripts/compile.js': COMPILER,
      'scripts/bundle.js': '',
      'vite/package.json': { name: 'vite', version: '1.0.0' },
      'vite/bin/vite.js': "require('node:fs').mkdirSync('dist/apps/console', { recursive: true });",
      'test/tools/package.json': { name: 'tools', devDependencies: { jest: 'file:../../jest.tgz' } },
      'jest/package.json': { name: 'jest', version: '1.0.0' },
      'jest/bin/jest.js': "console.log('tested');",
      'scripts/install-tools.js': 'exports.installTools = () => {};',
      'apps/main.ts': SERVER,
      'libs/index.ts': '',
      'tsconfig.json': {},
      'tsconfig.build.json': {},
    });
    // A folder would be linked, unlike a package from the registry.
    execFileSync('tar', ['-czf', 'jest.tgz', 'jest'], { cwd: dir });
    await npm('install', '--package-lock-only', '--ignore-scripts').exited;
  });
  afterAll(() => [dir, project].forEach(removeDir));

  it('installs, builds once and serves, and lets SIGTERM reach the server', async () => {
    const { code, stdout, stderr } = await startAndStop();
    expect(stderr).toContain('Installing');
    expect(builds()).toBe(1);
    expect(existsSync(join(dir, 'dist/apps/console'))).toBe(true);
    expect(stdout).toContain('drained');
    expect(code).toBe(0);
  });

  it('leaves the test tools to npm test', async () => {
    expect(existsSync(join(dir, 'node_modules/jest'))).toBe(false);
    expect(await npm('test').exited).toMatchObject({ code: 0, stdout: expect.stringContaining('tested') });
    expect((await npm('test').exited).stderr).not.toMatch(/Installing|Building/);
  });

  it('does neither again, even without the development dependencies', async () => {
    rmSync(join(dir, 'node_modules/vite'), { recursive: true });
    writeFiles(dir, { 'libs/index.spec.ts': 'A spec is not built.' });
    expect((await startAndStop()).stderr).not.toMatch(/Installing|Building/);
  });

  it('does not take a failed build for a finished one', async () => {
    writeFiles(dir, { 'libs/broken.ts': '' });
    const { code, stderr } = await npm('start').exited;
    expect([code, builds()]).toEqual([1, 2]);
    expect(stderr).toContain('The build failed');
    expect((await npm('start').exited).code).toBe(1);
    expect(existsSync(join(dir, 'node_modules/jest'))).toBe(true);
    rmSync(join(dir, 'libs/broken.ts'));
  });

  it('never installs over packages that are links', async () => {
    rmSync(join(dir, 'node_modules/.package-lock.json'));
    rmSync(join(dir, 'node_modules/fastify'), { recursive: true });
    symlinkSync(join(dir, 'fastify'), join(dir, 'node_modules/fastify'));
    expect((await startAndStop()).stderr).toContain('Skipped "npm install"');
    expect(existsSync(join(dir, 'node_modules/.package-lock.json'))).toBe(false);
  });

  it('also installs and builds for npm pack', async () => {
    for (const folder of ['node_modules', 'dist']) rmSync(join(dir, folder), { recursive: true });
    const { stdout } = await npm('pack', '--json').exited;
    const [{ filename, files }] = JSON.parse(stdout);
    expect(files.map(({ path }) => path)).toContain('dist/apps/cli/src/main.js');
    expect(existsSync(join(dir, filename))).toBe(true);
  });

  it('also installs and builds when another project installs its folder', async () => {
    for (const folder of ['node_modules', 'dist']) rmSync(join(dir, folder), { recursive: true });
    writeFiles(project, { 'package.json': {} });
    await new Child('npm', ['install', dir, '--install-links=false'], { cwd: project, env }).exited;
    expect(readFileSync(join(project, 'node_modules/.bin/world'), 'utf8')).toBe(SERVER);
  });
});

describe('the report of skipped suites', () => {
  const dir = makeTempDir();
  afterAll(() => removeDir(dir));

  it.each([
    ['false', 0],
    ['true', 1],
  ])('names them, and with CI=%s exits %i', async (CI, exitCode) => {
    writeFiles(dir, {
      'jest.config.json': { transform: {}, reporters: [join(ROOT, 'test/support/skip-reporter.js')] },
      'a.spec.js': "it('runs', () => {}); describe.skip('with Redis', () => { it('queues', () => {}); });",
    });
    const jest = new Child(process.execPath, [require.resolve('jest/bin/jest')], {
      cwd: dir,
      env: { PATH: '', CI },
    });
    const { code, stderr } = await jest.exited;
    expect(stderr).toContain('a.spec.js: with Redis');
    expect(stderr).toMatch(/sudo apt-get install .*redis-server/);
    expect(code).toBe(exitCode);
  });
});
