import { Child } from '@test/support/child';
import { codeBlocksOf } from '@test/support/docs';
import { npmEnv, readJson, writeFiles } from '@test/support/files';
import { INSTALL_TIMEOUT_MS, installInto, itIsInstalledIn } from '@test/support/installed';
import { makeTempDir, removeDir } from '@test/support/temp';
import { ROOT } from '@test/support/world';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import BUNDLED from '../../scripts/bundled-packages';

/** Also what is loaded on first use, through `createRequire`, and what is only located. */
const IMPORT =
  /(?:^(?:import|export) .*from |\b(?:require(?:\.resolve)?|import|load)\(|__filename\)\()["'](@?\w[\w:./-]*)["']/gm;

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
  let manifest, npmOutput;

  beforeAll(async () => {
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

    npmOutput = await installInto(dir, join(source, tarball.trim()));
    manifest = readJson(installed, 'package.json');
  }, INSTALL_TIMEOUT_MS);
  afterAll(() => [source, dir].forEach(removeDir));

  itIsInstalledIn(dir);

  it('holds no settings or data', () => {
    expect(readdirSync(installed).sort()).toEqual(['dist', 'package.json']);
  });

  it('installs with no warning about versions', () => {
    expect(npmOutput).not.toMatch(/EBADENGINE|deprecated/);
  });

  it('loads no package that it neither declares nor bundles, and its types need none', () => {
    const importsIn = (ending) =>
      readdirSync(join(installed, 'dist'), { recursive: true })
        .filter((file) => file.endsWith(ending) && !/^(node_modules|apps.console)/.test(file))
        .map((file) => readFileSync(join(installed, 'dist', file), 'utf8'))
        .flatMap((code) => [...code.matchAll(IMPORT)].map(([, name]) => name))
        .filter((name) => !isBuiltin(name));
    const resolver = createRequire(join(installed, manifest.main));
    const known = [...Object.keys(manifest.dependencies), ...Object.keys(BUNDLED), manifest.name];

    expect(importsIn('.js')).toEqual(
      expect.arrayContaining(['commander', 'twitter-text/dist/parseTweet', 'pdf.js-extract']),
    );
    for (const name of new Set(importsIn('.js'))) {
      expect(known).toContain(/^(@[^/]+\/)?[^/]+/.exec(name)[0]);
      expect(resolver.resolve(name)).toContain(realpathSync(dir));
    }
    expect(importsIn('.d.ts')).toEqual([]);
  });

  it('can load each package that it bundles, with all that the original exports', async () => {
    const entries = Object.entries(BUNDLED)
      .flatMap(([name, { entries = ['.'] }]) => entries.map((entry) => posix.join(name, entry)))
      // Only its files are used.
      .filter((entry) => entry !== 'pdf.js-extract');
    const exportsFrom = (file) => {
      const script = `const load = require('node:module').createRequire(${JSON.stringify(file)});
        for (const entry of ${JSON.stringify(entries)}) console.log(entry, Object.keys(load(entry)).sort().join());`;
      return node(['-e', script]).exited;
    };
    const { stdout } = await exportsFrom(join(ROOT, 'package.json'));
    expect(await exportsFrom(join(installed, manifest.main))).toMatchObject({ code: 0, stdout });
  });

  it('can load the chunks that those packages load only on first use', async () => {
    const chunks = Object.keys(BUNDLED).flatMap((name) => {
      const folder = join(installed, 'dist/node_modules', name);
      return readdirSync(folder).flatMap((file) => (file.endsWith('.js') ? join(folder, file) : []));
    });
    expect(chunks).toContainEqual(expect.stringContaining('just-bash'));
    const script = `for (const chunk of ${JSON.stringify(chunks)}) require(chunk);`;
    expect(await node(['-e', script]).exited).toMatchObject({ code: 0 });
  });

  it('has the licence of each package that it bundles', () => {
    for (const name of Object.keys(BUNDLED)) {
      const licences = readFileSync(join(installed, 'dist/node_modules', name, 'LICENSES.md'), 'utf8');
      expect(licences).toContain(`# ${name} `);
    }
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
});
