import { startHttpServer } from '@test/support/http-server';
import { makeTempDir, removeDir } from '@test/support/temp';
import { spawnWorld } from '@test/support/world';
import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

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
