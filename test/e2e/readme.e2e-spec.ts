import { readJson } from '@test/support/files';
import { openTerminal } from '@test/support/terminal';
import { ROOT, startWorld } from '@test/support/world';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const README = readFileSync(join(ROOT, 'README.md'), 'utf8');

describe('the README', () => {
  let world, terminal;
  beforeAll(async () => {
    world = await startWorld();
    terminal = openTerminal(world);
  });
  afterAll(() => Promise.all([terminal?.close(), world?.close()]));

  it('shows the real screens of a whole job', () => terminal.follow('README.md'), 180_000);

  it('lists the environments that help does', async () => {
    const listed = [...README.matchAll(/^\| `(\w+)` +\|/gm)].map(([, name]) => name);
    const real = [...(await world.run('help')).screen.matchAll(/^([a-z]+): /gm)].map(([, name]) => name);
    expect(listed.sort()).toEqual(real.sort());
  });

  // What these do is tested by the suites for the scripts and the CLI.
  it('names only scripts and subcommands that exist', async () => {
    const namesAfter = (pattern) => [...README.matchAll(pattern)].map(([, name]) => name);
    const { stdout } = await world.cli(['--help']).exited;
    expect(Object.keys(readJson(ROOT, 'package.json').scripts)).toEqual(
      expect.arrayContaining(namesAfter(/npm (?:run )?(?!link|install)(\w+)/g)),
    );
    expect(namesAfter(/`world (\w+)/g).filter((name) => !stdout.includes(`  ${name} `))).toEqual([]);
  });
});
