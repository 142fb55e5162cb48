import { startFakeBrowserlessSessions } from '@test/fakes/browserless-sessions';
import { Child, freePort } from '@test/support/child';
import { makeTempDir, removeDir } from '@test/support/temp';
import { describeWith, findTool } from '@test/support/tools';
import { until } from '@test/support/until';
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Browser } from './browser';

const BUILT = join(__dirname, '../../../../dist/libs/browser/src');

let dir, browser;
const { PATH } = process.env;
beforeEach(() => (dir = makeTempDir()));
afterEach(async () => {
  process.env.PATH = PATH;
  await browser?.close();
  removeDir(dir);
});

const make = (options) => (browser = new Browser({ memoryMb: 1024, ...options }));
function program(name, script) {
  writeFileSync(join(dir, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return join(dir, name);
}
/** A Chromium that notes how it was started. */
const noting = () =>
  program(
    'noting',
    `echo $$ >> $0.pids; env > $0.env; printf '%s\\n' "$@" > $0.args; exec ${findTool('chromium')} "$@"`,
  );
const noted = (what) =>
  readFileSync(join(dir, `noting.${what}`), 'utf8')
    .trim()
    .split('\n');
const membersOf = (group) =>
  execFileSync('ps', ['-A', '-o', 'pgid=,stat=,pid='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([pgid, state]) => pgid === group && !state.startsWith('Z'));

describe('choosing a browser', () => {
  it('prefers a Chrome on the PATH to Browserless, and starts nothing', () => {
    program('google-chrome', 'touch $0.started');
    process.env.PATH = dir;
    expect(make({ browserlessToken: 't' })).toMatchObject({ kind: 'chromium', isPaid: false });
    expect(readdirSync(dir)).toEqual(['google-chrome']);
  });

  it('says what to install when there is none', async () => {
    expect(make({ path: 'off' }).kind).toBeUndefined();
    await expect(browser.openSession()).rejects.toThrow(/install Chromium.*BROWSERLESS_URL/);
  });

  it.each(['/no/such/chromium', 'no-such-chromium', __dirname, __filename])(
    'says that %s is no program',
    async (path) => {
      await expect(make({ path, browserlessToken: 't' }).openSession()).rejects.toThrow(
        `BROWSER_PATH is ${path},`,
      );
    },
  );

  it.each([
    ['FATAL: No usable sandbox!', 'no usable sandbox'],
    ['chrome: error while loading shared libraries: libnss3.so: cannot open', 'the library libnss3.so'],
    ['Out of luck', 'it said "Out of luck"'],
  ])('names the cause of a failed start: %s', async (said, cause) => {
    const path = program('chromium', `echo '${said}' >&2; exit 1`);
    await expect(make({ path }).probe()).rejects.toThrow(cause);
  });
});

describeWith('chromium')('a local Chromium', () => {
  it('serves all sessions, apart, with none of our secrets or signals, and stops after the last', async () => {
    process.env.SERPER_API_KEY = 'not-for-pages';
    const listeners = process.listenerCount('SIGTERM');
    make({ path: noting(), lingerMs: 0 });
    const cookies = [{ name: 'a', value: '1', domain: 'a.test', path: '/' }];
    const sessions = await Promise.all([
      browser.openSession({ storageState: { cookies } }),
      browser.openSession(),
    ]);
    delete process.env.SERPER_API_KEY;
    expect(await Promise.all(sessions.map(({ context }) => context.cookies()))).toMatchObject([cookies, []]);
    expect(noted('pids')).toHaveLength(1);
    expect(noted('env').join()).not.toContain('not-for-pages');
    expect(process.listenerCount('SIGTERM')).toBe(listeners);

    const [theirs, ours] = noted('args')
      .filter((word) => word.startsWith('--disable-features='))
      .map((word) => word.split(/[=,]/));
    // The rest are for Windows and Edge.
    expect(ours).toEqual(expect.arrayContaining(theirs.filter((name) => !/^ms|Win$/.test(name))));

    await Promise.all(sessions.map((session) => session.close()));
    await until(() => expect(membersOf(noted('pids')[0])).toEqual([]));
  });

  it('tells its sessions of a crash, and starts again', async () => {
    make({ path: noting() });
    const onLost = jest.fn();
    await browser.openSession({ onLost });
    process.kill(Number(noted('pids')[0]), 'SIGKILL');
    await until(() => expect(onLost.mock.calls).toEqual([['the browser stopped']]));
    expect(await browser.probe()).toMatch(/^Chromium \d+/);
  });

  it('ends with a worker that is killed, even if it hangs, and leaves no files', async () => {
    const temp = makeTempDir();
    const script = `new (require(process.argv[1]).Browser)({ memoryMb: 1024, path: process.argv[2] }).openSession()
      .then(({ context }) => context.newPage())
      .then((page) => page.evaluate('setTimeout(() => { for (;;); })'))
      .then(() => console.log('looping'))`;
    const worker = new Child(process.execPath, ['-e', script, BUILT, noting()], {
      env: { PATH, TMPDIR: temp },
    });
    await worker.waitFor(/looping/);
    const [group] = noted('pids');
    expect(membersOf(group).length).toBeGreaterThan(3);
    process.kill(Number(group), 'SIGSTOP');
    await worker.stop('SIGKILL');
    await until(() => expect([membersOf(group), readdirSync(temp)]).toEqual([[], []]));
    removeDir(temp);
  });

  it('refuses one whose process ids are not those of this machine', async () => {
    const path = program(
      'contained',
      `exec unshare --map-current-user --pid --fork --mount-proc ${findTool('chromium')} "$@"`,
    );
    await expect(make({ path }).probe()).rejects.toThrow('in a container of its own');
  });

  it('keeps its sandbox for a user other than root', async () => {
    chmodSync(dir, 0o777);
    const script = `const browser = new (require(process.argv[1]).Browser)({ memoryMb: 1024 });
      require('playwright-core');
      if (process.getuid() === 0) process.setuid(65534);
      browser.openSession().then(({ context }) => context.newPage()).then(async (page) => {
        await page.goto('chrome://sandbox');
        console.log(await page.getByText('sandboxed').innerText());
      }).catch(console.log).finally(() => browser.close())`;
    const { stdout } = await new Child(process.execPath, ['-e', script, BUILT], {
      env: { PATH, HOME: dir, TMPDIR: dir },
    }).exited;
    expect(stdout).toContain('You are adequately sandboxed');
  });
});

describeWith('chromium')('Browserless', () => {
  let remote;
  afterEach(() => remote.close());

  it('takes what time the plan allows, and tells when that is over', async () => {
    remote = await startFakeBrowserlessSessions({ maxTimeoutMs: 60_000, concurrent: 1 });
    expect(make({ path: 'off', ...remote.options })).toMatchObject({ kind: 'browserless', isPaid: true });
    const onLost = jest.fn();
    await browser.openSession({ onLost });
    expect(remote.queries.map(({ timeout }) => timeout)).toEqual(['3600000', undefined]);
    await expect(browser.openSession()).rejects.toMatchObject({
      message: expect.stringContaining('no free browser'),
      options: { transient: true },
    });
    await remote.endSessions();
    await until(() => expect(onLost.mock.calls).toEqual([['Browserless ended the session']]));
  });

  it('names a wrong setting, and never the token', async () => {
    remote = await startFakeBrowserlessSessions();
    const failure = (options) =>
      make({ path: 'off', ...remote.options, ...options })
        .probe()
        .catch(String);
    expect(await failure({ browserlessToken: 'wrong' })).toBe(
      'BrowserError: Browserless refused the token (HTTP 401). The operator can check BROWSERLESS_TOKEN.',
    );
    expect(await failure({ browserlessUrl: `http://127.0.0.1:${await freePort()}` })).toBe(
      'BrowserError: Could not connect to Browserless (ECONNREFUSED). The operator can check BROWSERLESS_URL.',
    );
  });
});
