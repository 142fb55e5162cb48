import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { startWorld } from '@test/support/world';
import { Store } from '@world/store';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const SCOUT = { agent: 'scout' };

describeWith('redis', 'postgres')("an agent's data, where only one worker has the workspaces", () => {
  let world;
  const cli = (...args) => world.cli(args).exited;
  const addShellWorker = () => world.addWorker(['--queues', 'shell'], { WORLD_DATA_DIR: 'volume' });

  beforeAll(async () => (world = await startWorld({ team: true, workers: 0, env: { BROWSER_PATH: 'off' } })));
  afterAll(() => world.close());

  it('is exported and deleted from the command line, once that worker is there', async () => {
    for (const { url } of world.gateways) await world.run('exo create_note "High tide"', { ...SCOUT, url });
    expect(await cli('agents', 'export', 'scout')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('No worker'),
    });
    expect(existsSync(join(world.dir, 'scout.tar.gz'))).toBe(false);
    const [{ id }] = (await world.admin('GET', '/admin/agents')).body.data;
    expect((await world.admin('GET', `/admin/agents/${id}/files/`)).status).toBe(503);

    await addShellWorker();
    await world.run('shell run --background while true; do echo tick >> log.txt; sleep 0.1; done', SCOUT);
    await until(async () => expect((await world.run('file list', SCOUT)).screen).toContain('log.txt'));
    await world.run('file write a.txt "tide"', SCOUT);
    expect(await cli('agents', 'export', 'scout')).toMatchObject({ code: 0 });
    const unpacked = execFileSync('tar', ['-xzOf', 'scout.tar.gz', 'workspace/a.txt'], { cwd: world.dir });
    expect(String(unpacked)).toBe('tide');

    expect(await cli('agents', 'delete', 'scout')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--yes'),
    });
    const onBoard = async () =>
      JSON.stringify(
        await world.admin('GET', '/admin/queues/api/queues?activeQueue=shell.files&status=completed'),
      );
    expect(await onBoard()).toContain('a.txt');
    expect(await cli('agents', 'delete', 'scout', '--yes')).toMatchObject({ code: 0 });
    expect(await onBoard()).not.toContain('a.txt');
    expect(readdirSync(join(world.dir, 'volume/workspaces')).filter((name) => !name.startsWith('.'))).toEqual(
      [],
    );
    for (const { url } of world.gateways) {
      expect((await world.run('exo create_note "Low water"', { ...SCOUT, url })).status).toBe('ok');
      expect((await world.run('exo notes', { ...SCOUT, url })).screen).not.toContain('High tide');
    }
  }, 120_000);

  it('keeps the password of a target that refuses the copy to itself', async () => {
    await (await Store.open({ dataDir: join(world.dir, 'old') })).close();
    for (const [password, cause] of [
      ['SECRET', 'not empty'],
      ['SECRET/', '--to takes'],
    ]) {
      const url = world.postgres.url.replace('@', `:${password}@`);
      const { code, stdout, stderr } = await cli('db', 'copy', '--from', 'old', '--to', url);
      expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
      expect(stdout + stderr).not.toContain('SECRET');
    }
  });
});
