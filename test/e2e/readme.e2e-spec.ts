import { Child } from '@test/support/child';
import { codeBlocksOf } from '@test/support/docs';
import { readJson } from '@test/support/files';
import { AGENT_KEY, ROOT, startWorld } from '@test/support/world';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const README = readFileSync(join(ROOT, 'README.md'), 'utf8');
const blocksOf = (language) => codeBlocksOf('README.md', language);
const withoutTime = (text) => text.replace(/\| [\d-]+ [\d:]+ UTC/g, '');

describe('the README', () => {
  let world;
  beforeAll(async () => (world = await startWorld()));
  afterAll(() => world.close());

  it('shows a true exchange', async () => {
    const [shown] = blocksOf('console');
    let real = '';
    for (const [line, command] of shown.matchAll(/^\$ world run '(.*)'$/gm)) {
      real += `${line}\n${(await world.cli(['run', command]).exited).stdout}`;
    }
    expect(withoutTime(real).trimEnd()).toBe(withoutTime(shown).trimEnd());
  });

  it('has a program that runs', async () => {
    const program = blocksOf('js')[0].replace('http://127.0.0.1:3000', world.url);
    const options = { cwd: ROOT, env: { WORLD_INTERFACE_KEY: AGENT_KEY } };
    const { stdout } = await new Child(process.execPath, ['--input-type=module', '-e', program], options)
      .exited;
    expect(stdout).toContain('the ferry leaves at nine');
  });

  it('lists the environments that help does', async () => {
    const listed = [...README.matchAll(/^\| `(\w+)` +\|/gm)].map(([, name]) => name);
    const real = [...(await world.run('help')).screen.matchAll(/^([a-z]+): /gm)].map(([, name]) => name);
    expect(listed.sort()).toEqual(real.sort());
  });

  // What these do is tested by the suites for the scripts, the CLI and the compose stack.
  it('names only scripts and subcommands that exist', async () => {
    const namesAfter = (pattern) => [...README.matchAll(pattern)].map(([, name]) => name);
    const { stdout } = await world.cli(['--help']).exited;
    expect(Object.keys(readJson(ROOT, 'package.json').scripts)).toEqual(
      expect.arrayContaining(namesAfter(/npm (?:run )?(?!link|install)(\w+)/g)),
    );
    expect(namesAfter(/`world (\w+)/g).filter((name) => !stdout.includes(`  ${name} `))).toEqual([]);
    expect(namesAfter(/^sh (\S+)/gm).map((path) => existsSync(join(ROOT, path)))).toEqual([true]);
  });
});
