import { startFakeOpenAi } from '@test/fakes/openai';
import { freePort } from '@test/support/child';
import { writeFiles } from '@test/support/files';
import { startRedis } from '@test/support/redis';
import { makeTempDir, removeDir } from '@test/support/temp';
import { describeWith } from '@test/support/tools';
import { spawnWorld, startWorld } from '@test/support/world';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const PLUGIN = `setInterval(() => {}, 1000);
module.exports = {
  name: 'tide',
  summary: 'The sea',
  commands: [{ name: 'now', summary: 'How high it is', effect: 'read', run: () => 'High.' }],
  check: () => Promise.reject(new Error(process.env.WORLD_PUBLIC_URL + ' refused ' + process.env.EXO_API_KEY)),
};`;

async function tableOf(doctor) {
  const { code, stdout } = await doctor.exited;
  const rows = stdout.split('\n').map((line) => line.split(/ {2,}/));
  return { code, ...Object.fromEntries(rows.map(([subject, ...rest]) => [subject, rest.join(': ')])) };
}

describe('world doctor', () => {
  const dir = makeTempDir();
  const doctor = async (env) => tableOf(spawnWorld(['doctor'], { PORT: `${await freePort()}`, ...env }, dir));
  afterAll(() => removeDir(dir));

  it('works with nothing set up, finds no fault in that, and says how to set each thing up', async () => {
    expect(await doctor()).toMatchObject({
      code: 0,
      gateway: expect.stringMatching(/^off.*world serve/),
      redis: expect.stringMatching(/^off.*REDIS_URL/),
      'sydney dm': expect.stringMatching(/^off.*OPENAI_API_KEY/),
      'web search': expect.stringMatching(/^off.*SERPER_API_KEY/),
    });
    expect(existsSync(join(dir, '.world'))).toBe(false);
  });

  it('warns of a near miss in .env or the environment, as each start does, and fails for neither', async () => {
    const world = await startWorld({ env: { WORLD_MAX_AGENT: '31337' } });
    try {
      expect(world.gateways[0].output).toMatch(/^Warning: WORLD_MAX_AGENT is not.*WORLD_MAX_AGENTS/m);
      writeFiles(world.dir, { '.env': 'REDIS_URI=redis://unseen' });
      const [report, worker] = await Promise.all([
        world.cli(['doctor']).exited,
        world.cli(['worker']).exited,
      ]);
      expect(report).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/^settings +warning +REDIS_URI.*REDIS_URL/m),
      });
      expect(worker.stdout).toMatch(/^Warning: REDIS_URI is not/m);
      expect(report.stdout + worker.stdout).not.toContain('unseen');
    } finally {
      await world.close();
    }
  });

  it('tries the keys on a running gateway, and the models without asking them anything', async () => {
    const [world, openai] = await Promise.all([startWorld(), startFakeOpenAi()]);
    try {
      writeFiles(world.dir, { 'plugins/tide.js': PLUGIN });
      const env = {
        ...openai.env,
        WORLD_ADMIN_KEY: 'mistaken',
        EXO_API_KEY: 'sk-a-wrong-key',
        WORLD_PUBLIC_URL: 'http://keeper:low-water@127.0.0.1',
      };
      expect(await tableOf(world.cli(['doctor'], env))).toMatchObject({
        code: 1,
        gateway: expect.stringMatching(/^ok/),
        'agent key': expect.stringMatching(/^ok.*takes it/),
        'admin key': expect.stringMatching(/^failing.*WORLD_ADMIN_KEY/),
        database: expect.stringMatching(/^ok: SQLite/),
        'summary model': expect.stringMatching(/^ok/),
        'exo query': expect.stringMatching(/^failing.*EXO_API_KEY/),
        tide: 'failing: http://[hidden]@127.0.0.1 refused [hidden]',
      });
      expect(openai.calls).toEqual([]);
    } finally {
      await Promise.all([world.close(), openai.close()]);
    }
  });

  it("reports the running gateway's sandbox, and not the one that it would get itself", async () => {
    const world = await startWorld({ env: { SHELL_SANDBOX: 'auto', PATH: '' } });
    try {
      await world.gateways[0].waitFor(/as a fallback.*bwrap is not on the PATH/);
      const table = await tableOf(world.cli(['doctor'], { SHELL_SANDBOX: 'virtual' }));
      expect(table).toMatchObject({
        code: 0,
        'shell sandbox': expect.stringMatching(/^warning: In use: virtual.*fallback.*not on the PATH/),
      });
    } finally {
      await world.close();
    }
  });

  describeWith('redis')('with Redis', () => {
    it('passes on what the shell workers say, with no gateway to ask', async () => {
      const world = await startWorld({ redis: true, workers: 0 });
      try {
        const env = { SHELL_ALLOW_HOSTS: 'pypi.example', SHELL_WORKER_ROUTE: 'none' };
        await world.addWorker(['--queues', 'shell'], env);
        const table = await tableOf(world.cli(['doctor'], { WORLD_INTERFACE_KEY: '' }));
        expect(table['shell sandbox']).toMatch(/^warning: In use: .*deploy\/shell-network\.yml/);
      } finally {
        await world.close();
      }
    });

    it('says whether there are workers, and for which queues', async () => {
      const world = await startWorld({ redis: true, workers: 0 });
      try {
        expect((await tableOf(world.cli(['doctor']))).workers).toMatch(/^failing.*world worker/);
        await world.addWorker(['--queues', 'web,exo']);
        expect((await tableOf(world.cli(['doctor']))).workers).toMatch(/^ok.*: exo, web\.$/);
      } finally {
        await world.close();
      }
    });

    it('warns of an evicting policy, and carries on past a database that is down', async () => {
      const redis = await startRedis(['--maxmemory-policy', 'allkeys-lru']);
      const DATABASE_URL = `postgres://world:hunter2@127.0.0.1:${await freePort()}/world`;
      const table = await doctor({ REDIS_URL: redis.url, DATABASE_URL }).finally(redis.close);
      expect(table).toMatchObject({
        code: 1,
        redis: expect.stringMatching(/^failing.*allkeys-lru.*noeviction/),
        database: expect.stringMatching(/^failing.*DATABASE_URL/),
        'web search': expect.stringMatching(/^off/),
      });
      expect(JSON.stringify(table)).not.toContain('hunter2');
    });
  });
});
