import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Child } from './child';
import { expectConsoleAt } from './console-files';
import { npmEnv, writeFiles } from './files';
import { startHttpServer } from './http-server';

/** An install takes its packages from npm's cache or from the registry, on a machine that other suites keep busy. */
export const INSTALL_TIMEOUT_MS = 600_000;
const MOST_MEGABYTES = 170;

const PLUGIN = `import { defineEnvironment } from 'world-interface';
export default defineEnvironment({
  name: 'tide',
  summary: 'The sea',
  commands: [{ name: 'now', summary: 'How high it is', effect: 'read', run: () => 'High water.' }],
});`;

/** Installs a package into an empty project, as a user would, and gives what npm printed. */
export async function installInto(dir, spec) {
  writeFiles(dir, { 'package.json': { private: true } });
  const args = ['install', spec, '--prefer-offline', '--no-audit', '--no-fund'];
  const npm = new Child('npm', args, { cwd: dir, env: npmEnv() });
  if ((await npm.exited).code !== 0) throw new Error(npm.output);
  return npm.output;
}

/** The tests that any install must pass, wherever it came from. */
export function itIsInstalledIn(dir) {
  it(`takes less than ${MOST_MEGABYTES} MB with its dependencies`, () => {
    const usage = execFileSync('du', ['-sm', 'node_modules'], { cwd: dir, encoding: 'utf8' });
    expect(parseInt(usage)).toBeLessThan(MOST_MEGABYTES);
  });

  it('serves notes, the shell, the web, a plugin, the console and the API page', async () => {
    const site = await startHttpServer((_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end('<h1>Harbour</h1><p>The ferry is running.</p>'),
    );
    writeFiles(dir, { 'plugins/tide.mjs': PLUGIN });
    const world = (args, env) =>
      new Child(join(dir, 'node_modules/.bin/world'), args, {
        cwd: dir,
        env: { PATH: process.env.PATH, ...env },
      });
    const gateway = world(['serve'], { PORT: '0', WEB_ALLOW_HOSTS: site.host, SHELL_SANDBOX: 'virtual' });
    try {
      const [, WORLD_URL] = await gateway.waitFor(/listening on (http:\/\/[\d.:]+)/);
      const terminal = world([], { WORLD_URL });
      const commands = [
        'exo create_note buy rope',
        'exo notes',
        `shell run python3 -c 'print(6 * 7, "knots")'`,
        `web open ${site.url}`,
        'tide now',
      ];
      terminal.process.stdin.end(commands.join('\n'));
      expect((await terminal.exited).stdout).toMatch(
        /buy rope.*42 knots.*The ferry is running\..*High water\./s,
      );
      await expectConsoleAt(WORLD_URL);
      for (const page of ['/console/', '/docs']) expect(await missingAssetsOf(WORLD_URL + page)).toEqual([]);
    } finally {
      await Promise.all([gateway.stop('SIGKILL'), site.close()]);
    }
  });
}

async function missingAssetsOf(page) {
  const links = [...(await (await fetch(page)).text()).matchAll(/ (?:src|href)="([^"#]+)"/g)];
  expect(links.length).toBeGreaterThan(1);
  const replies = await Promise.all(links.map(([, link]) => fetch(new URL(link, page), { method: 'HEAD' })));
  return replies.filter(({ ok }) => !ok).map(({ url }) => url);
}
