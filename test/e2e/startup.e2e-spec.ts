import { Child } from '@test/support/child';
import { startHttpServer } from '@test/support/http-server';
import { makeTempDir, removeDir } from '@test/support/temp';
import { describeWith, findTool } from '@test/support/tools';
import { spawnWorld, WORLD_BIN } from '@test/support/world';
import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const WITH_A_WARNING = {
  PORT: '0',
  SHELL_SANDBOX: 'virtual',
  SHELL_ALLOW_HOSTS: 'example.com',
  SHELL_WORKER_ROUTE: 'none',
};

describe('starting', () => {
  let dir;
  beforeEach(() => (dir = makeTempDir()));
  afterEach(() => removeDir(dir));

  it('prints keys and a line that works, keeps the keys, and stops cleanly', async () => {
    writeFileSync(join(dir, '.env'), '\uFEFFPORT=0\r\nWORLD_MOTD="From the file"\r\nREDIS_URL=\r\n');
    const startOnce = async () => {
      const server = spawnWorld(['serve'], {}, dir);
      const [line] = await server.waitFor(/curl .*'\n/);
      const reply = execSync(line, { stdio: 'pipe' }).toString();
      const { code, stdout } = await server.stop();
      expect([code, reply]).toEqual([0, expect.stringContaining('From the file')]);
      return stdout.match(/wi_\w+/g);
    };
    const keys = await startOnce();
    expect(new Set(keys).size).toBe(2);
    expect(await startOnce()).toEqual(keys);
  });

  it('logs its warnings as JSON for a program, before the banner', async () => {
    const server = spawnWorld(['serve'], WITH_A_WARNING, dir);
    await server.waitFor(/curl /);
    expect((await server.stop()).stdout).toMatch(
      /^{"level":40,.*"context":"Shell".*\nWorld Interface is listening/,
    );
  });

  describeWith('script')('on a terminal', () => {
    it('logs in plain lines, and leaves the banner last while it serves', async () => {
      const command = `exec '${process.execPath}' '${WORLD_BIN}' serve`;
      const env = { PATH: process.env.PATH, ...WITH_A_WARNING };
      const server = new Child(findTool('script'), ['-qfec', command, '/dev/null'], { cwd: dir, env });
      try {
        const [line] = await server.waitFor(/curl .*'(?=\r)/);
        expect(execSync(line, { stdio: 'pipe' }).toString()).toContain('chat.completion');
        server.process.stdin.write('\x03');
        const { stdout } = await server.exited;
        expect(stdout).toMatch(/^[\d:]{8} warn Shell: .*\s+World Interface is listening/);
        expect(stdout.split(line)[1]).toMatch(/^\s*(\^C)?[\d:]{8} info Process: Draining/);
      } finally {
        await server.stop('SIGKILL');
      }
    });
  });

  it('lists every bad setting at once, and shows no value', async () => {
    const env = {
      PORT: 'hunter2',
      SHELL_SANDBOX: 'hunter3',
      REDIS_URL: 'hunter4',
      TWITTER_API_KEY: 'hunter5',
    };
    const { code, stdout, stderr } = await spawnWorld(['serve'], env, dir).exited;
    expect(code).toBe(1);
    for (const name of ['PORT', 'SHELL_SANDBOX', 'REDIS_URL', 'TWITTER_API_SECRET', 'WORLD_ADMIN_KEY']) {
      expect(stderr).toContain(name);
    }
    expect(stdout + stderr).not.toContain('hunter');
  });

  it('says in one line that its port is taken', async () => {
    const squatter = await startHttpServer(() => {});
    const { code, stdout, stderr } = await spawnWorld(['serve'], { PORT: new URL(squatter.url).port }, dir)
      .exited;
    await squatter.close();
    expect([code, stdout, stderr]).toEqual([1, '', expect.stringMatching(/^.*already in use.*\n$/)]);
  });

  it('says that a worker needs Redis', async () => {
    expect(await spawnWorld(['worker'], {}, dir).exited).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('REDIS_URL'),
    });
  });
});
