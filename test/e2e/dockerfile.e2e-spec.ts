import { Child } from '@test/support/child';
import { expectConsoleAt } from '@test/support/console-files';
import { linkPackages, npmEnv, readJson } from '@test/support/files';
import { makeTempDir, removeDir } from '@test/support/temp';
import { ROOT } from '@test/support/world';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const linesOf = (file) =>
  readFileSync(join(ROOT, file), 'utf8')
    .replaceAll('\\\n', '')
    .split('\n')
    .filter((line) => /^[^#]/.test(line));

const { dependencies, devDependencies } = readJson(ROOT, 'package.json');

/** The steps that need the registry. With FULL_INSTALL=true they run as written. */
const STAND_INS = {
  'npm ci': (dir) => linkPackages(dir, Object.keys({ ...dependencies, ...devDependencies })),
  'npm prune': (dir) =>
    Object.keys(devDependencies).forEach((name) => rmSync(join(dir, 'node_modules', name))),
};

describe('the Dockerfile', () => {
  const dir = makeTempDir();
  const context = join(dir, 'context');
  afterAll(() => removeDir(dir));

  function copyContext() {
    const [first, ...rules] = linesOf('.dockerignore');
    expect([first, ...rules.filter((rule) => !rule.startsWith('!'))]).toEqual(['*', '**/*.spec.ts']);
    for (const path of rules.filter((rule) => rule.startsWith('!')).map((rule) => rule.slice(1))) {
      cpSync(join(ROOT, path), join(context, path), {
        recursive: true,
        filter: (file) => !file.endsWith('.spec.ts'),
      });
    }
  }

  function copy(words, stage) {
    const from = words[0].startsWith('--from=') ? join(dir, words.shift().slice('--from='.length)) : context;
    const target = words.pop();
    for (const source of words.map((word) => word.replace(/^\/app\//, ''))) {
      cpSync(join(from, source), join(stage, target, target.endsWith('/') ? source : ''), {
        recursive: true,
      });
    }
  }

  async function run(words, stage) {
    const standIn = STAND_INS[words.slice(0, 2).join(' ')];
    if (standIn && process.env.FULL_INSTALL !== 'true') return standIn(stage);
    const step = new Child('sh', ['-c', words.join(' ')], { cwd: stage, env: npmEnv() });
    if ((await step.exited).code !== 0) throw new Error(step.output);
  }

  /** Follows the steps in plain folders, one for each stage, and gives the stages by name. */
  async function build() {
    const stages = {};
    let image;
    for (const [instruction, ...words] of linesOf('Dockerfile').map((line) => line.split(/\s+/))) {
      if (instruction === 'FROM') {
        const [parent, , name = 'last'] = words;
        image = stages[name] = { env: {}, ...structuredClone(stages[parent]), dir: join(dir, name) };
        mkdirSync(image.dir);
      }
      if (instruction === 'COPY') copy(words, image.dir);
      if (instruction === 'RUN' && words[0] === 'npm') await run(words, image.dir);
      if (words.includes('ln')) image.program = words.at(-2).replace(/^\/app\//, '');
      if (words.includes('python3')) image.hasPython = true;
      if (words.includes('chromium')) image.hasChromium = true;
      if (instruction === 'ENV') {
        Object.assign(image.env, Object.fromEntries(words.map((word) => word.split('='))));
      }
      if (instruction === 'USER') [image.user] = words;
      if (instruction === 'CMD') image.command = JSON.parse(words.join(' '));
    }
    return stages;
  }

  it('builds, in a clean folder, a gateway that works without sources or development tools', async () => {
    copyContext();
    const { last: image, shell, browser } = await build();
    const program = join(image.dir, image.program);
    expect(image.user).toBe('node');
    expect(shell).toMatchObject({ user: 'node', env: image.env, program: image.program, hasPython: true });
    expect(readdirSync(shell.dir)).toEqual(readdirSync(image.dir));
    expect(browser).toMatchObject({ user: 'node', env: image.env, hasChromium: true });
    expect(readdirSync(browser.dir)).toEqual(readdirSync(image.dir));
    expect([image.hasPython, image.hasChromium]).toEqual([undefined, undefined]);
    for (const path of ['apps', 'node_modules/jest']) expect(existsSync(join(image.dir, path))).toBe(false);

    const local = { HOST: '127.0.0.1', PORT: '0', WORLD_DATA_DIR: join(dir, 'data') };
    const options = { cwd: image.dir, env: { PATH: process.env.PATH, ...image.env, ...local } };
    const gateway = new Child(program, image.command.slice(1), options);
    try {
      [, options.env.WORLD_URL] = await gateway.waitFor(/listening on (http:\/\/[\d.:]+)/);
      const result = await new Child(program, ['run', 'shell run echo $((6 * 7))'], options).exited;
      expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining('42') });
      await expectConsoleAt(options.env.WORLD_URL);
    } finally {
      await gateway.stop('SIGKILL');
    }
  }, 1_200_000);
});
