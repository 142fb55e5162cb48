import { writeFiles } from '@test/support/files';
import { createKey, runStreamed } from '@test/support/lab-world';
import { makeTempDir, removeDir } from '@test/support/temp';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { spawnWorld, startWorld } from '@test/support/world';
import { randomInt } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function processesWith(word) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(word);
    } catch {
      return false;
    }
  });
}

describeWith('bubblewrap', 'redis')('the shell on workers', () => {
  let world;
  beforeAll(async () => (world = await startWorld({ redis: true, env: { SHELL_TIMEOUT_SECONDS: '30' } })));
  afterAll(() => world.close());

  it('names its sandbox in its help', async () => {
    await until(async () => expect((await world.run('shell help')).screen).toContain('Sandbox: bubblewrap'));
  });

  it('shows output as outside text, with the variables of the agent and the exit code', async () => {
    await world.run('env set PLACE "a b; exit 9"');
    const { screen, status } = await world.run('shell run echo "$PLACE [$WORLD_ADMIN_KEY]"; exit 2');
    expect(screen).toContain('<outside source="shell">\na b; exit 9 []\n</outside>\nExit code 2');
    expect(status).toBe('error');
  });

  it('fits a flood on one screen', async () => {
    const { screen } = await world.run('shell run seq 1 5000000');
    expect(screen).toMatch(/\n1\n2\n[^]+\[499\d{4} lines [^]+\n5000000\n[^]+Exit code 0/);
    expect(screen.length).toBeLessThan(8200);
  });

  it('leaves nothing running when its worker is killed, and carries on from there on another', async () => {
    const seconds = `600.${randomInt(1e9)}`;
    await world.run('shell run mkdir kept && cd kept');
    const running = world.run(`shell run setsid sleep ${seconds} & sleep ${seconds}`);
    running.catch(() => undefined);
    await until(() => expect(processesWith(seconds)).toHaveLength(2));
    await world.workers[0].stop('SIGKILL');
    await until(() => expect(processesWith(seconds)).toEqual([]));

    await world.addWorker();
    expect((await world.run('shell run pwd')).screen).toContain('/workspace/kept\n');
  });
});

describe('where bubblewrap is installed but cannot run', () => {
  const PATH = makeTempDir();
  beforeAll(() => {
    writeFiles(PATH, {
      bwrap: '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2\nexit 1',
    });
    for (const path of [PATH, join(PATH, 'bwrap')]) chmodSync(path, 0o755);
  });
  afterAll(() => removeDir(PATH));

  describe('by default', () => {
    let world;
    beforeAll(async () => (world = await startWorld({ env: { PATH, SHELL_CONCURRENCY: '1' } })));
    afterAll(() => world.close());

    it('takes the virtual sandbox, and says so', async () => {
      expect((await world.run('shell help')).screen).toContain('Sandbox: virtual');
    });

    it("runs another key's command while one key fills the sandboxes", async () => {
      const filling = runStreamed(world, 'shell run echo begun; sleep 600', { agent: 'a' });
      filling.done.catch(() => {});
      await filling.seen('begun');
      const [{ job }] = (await world.run('jobs start shell run true', { agent: 'b' })).commands;
      const key = await createKey(world, 'modest');
      expect((await world.run('shell run echo ok | grep ok', { key })).status).toBe('ok');
      expect((await world.run(`jobs show ${job}`, { agent: 'b' })).screen).toContain('pending (queued)');
    });
  });

  it('does not start when bubblewrap is asked for', async () => {
    const { code, stderr } = await spawnWorld(
      ['serve'],
      { PATH, PORT: '0', SHELL_SANDBOX: 'bubblewrap' },
      PATH,
    ).exited;
    expect([code, stderr]).toEqual([1, expect.stringContaining('SHELL_SANDBOX asks for bubblewrap, but')]);
  });
});
