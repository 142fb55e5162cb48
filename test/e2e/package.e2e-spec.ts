import { Child } from '@test/support/child';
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

  it('serves notes, the shell, the web and a plugin', async () => {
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
    } finally {
      await Promise.all([gateway.stop('SIGKILL'), site.close()]);
    }
  });
});
