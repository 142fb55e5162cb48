import { startFakeOpenAi } from '@test/fakes/openai';
import { startReceiver } from '@test/support/receiver';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { startWorld } from '@test/support/world';
import { Redis } from 'ioredis';

describeWith('redis', 'postgres')('a team whose gateway has no vendor keys', () => {
  let world, receiver, openai;
  const doctor = async () => {
    const { data } = (await world.admin('POST', '/admin/doctor')).body;
    return Object.fromEntries(data.map(({ subject, state, detail }) => [subject, `${state}: ${detail}`]));
  };
  beforeAll(async () => {
    world = await startWorld({ team: true, gateways: 1, workers: 0, env: { BROWSER_PATH: 'off' } });
    [receiver, openai] = await Promise.all([startReceiver(), startFakeOpenAi()]);
    await world.addWorker(['--queues', 'shell'], { SHELL_SANDBOX: 'virtual' });
  });
  afterAll(() => Promise.all([world, receiver, openai].map((each) => each?.close())));

  it('sees that no worker sends its webhooks, and loses no event to a crash or an emptied Redis', async () => {
    const { id } = await receiver.subscribe(world);
    const { key } = (await world.admin('POST', '/admin/keys', { name: 'press', approve: ['twitter post'] }))
      .body;
    const { job } = (await world.run('jobs start twitter post Hello', { key })).commands[0];
    expect((await world.cli(['webhooks']).exited).stderr).toContain(
      'No worker takes the queue agent.webhooks',
    );
    const checks = await doctor();
    expect(checks.workers).toMatch(/^failing.*agent\.webhooks/);
    expect(checks).not.toHaveProperty('agent model');

    receiver.replies.push(() => {});
    const [worker] = await Promise.all([world.addWorker(['--queues', 'agent']), receiver.nextRequest()]);
    await worker.stop('SIGKILL');
    const redis = new Redis(world.redis.url);
    await redis.flushall().finally(() => redis.disconnect());
    await Promise.all([
      world.addWorker(['--except', 'shell'], { ...openai.env, EXO_API_KEY: 'sk-a-wrong-key' }),
      receiver.nextRequest(),
    ]);

    const [first, second] = receiver.events();
    expect(second).toEqual(first);
    expect(first.text).toContain(`${world.url}/console/approvals/${job}`);
    expect(await world.cli(['webhooks', 'test', id]).exited).toMatchObject({ code: 0 });
  });

  it('sees the checks of each queue as its workers find them', async () => {
    const checks = await until(async () => {
      const found = await doctor();
      expect(found.workers).toMatch(/^ok/);
      return found;
    });
    expect(checks).toMatchObject({
      database: expect.stringMatching(/^ok: PostgreSQL/),
      redis: expect.stringMatching(/^ok/),
      'agent model': expect.stringMatching(/^ok/),
      'exo query': expect.stringMatching(/^failing.*EXO_API_KEY/),
      'shell sandbox': expect.stringMatching(/^ok: In use: virtual/),
    });
    expect(JSON.stringify(checks)).not.toContain('sk-a-wrong-key');
    expect(openai.calls).toEqual([]);
  });
});
