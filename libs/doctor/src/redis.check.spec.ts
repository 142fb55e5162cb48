import { startRedis } from '@test/support/redis';
import { describeWith } from '@test/support/tools';
import { Redis } from 'ioredis';
import { checkRedis } from './redis.check';

describeWith('redis')("the check of Redis's user", () => {
  let redis, admin;
  beforeAll(async () => {
    redis = await startRedis();
    admin = new Redis(redis.url);
  });
  afterAll(() => {
    admin.disconnect();
    return redis.close();
  });

  async function checkWith(rights) {
    await admin.acl('SETUSER', 'world', 'reset', 'on', '>secret', ...rights.split(' '));
    return checkRedis({ jobs: { redisUrl: redis.url.replace('//', '//world:secret@') } });
  }

  it.each([
    ['INFO', '~* &* +@all -@dangerous'],
    ['scripts', '~* &* +@all -@scripting'],
    ['channels', '~* +@all'],
    ["BullMQ's keys", '~other:* &* +@all'],
  ])('fails one without %s, and names rights that pass', async (_what, rights) => {
    const { state, detail } = await checkWith(rights);
    expect(state).toBe('failing');
    expect(await checkWith(/Grant (.*)\.$/.exec(detail)[1])).toMatchObject({ state: 'ok' });
  });
});
