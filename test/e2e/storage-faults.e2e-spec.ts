import { useLabWorld } from '@test/support/lab-world';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { Redis } from 'ioredis';

describeWith('redis', 'postgres')('when Redis or the database fails', () => {
  const t = useLabWorld({
    team: true,
    gateways: 1,
    env: { WORLD_CONCURRENCY: 'lab=1', WORLD_QUEUE_DEPTH: '3' },
  });
  const readiness = async (url = t.world.url) => (await fetch(`${url}/readyz`)).status;
  const recovery = () =>
    until(async () =>
      expect([await readiness(), (await t.world.run('lab make recovered')).status]).toEqual([200, 'ok']),
    );
  const expectRefusal = async (command, status, options) => {
    const error = await t.world.run(command, options).catch((refusal) => refusal);
    expect([error.status, error.headers?.get('retry-after')]).toEqual([status, '1']);
    return error.message;
  };
  async function redis(...command) {
    const client = new Redis(t.world.redis.url);
    return client.call(...command).finally(() => client.disconnect());
  }

  it('keeps help and notes going while Redis is down, from the start too, and recovers', async () => {
    await t.world.redis.stop();
    await t.world.addGateway();
    for (const { url } of t.world.gateways) {
      expect((await t.world.run('help && exo create_note survives', { url })).status).toBe('ok');
      expect(await readiness(url)).toBe(503);
      expect(await expectRefusal('lab make refused', 503, { url })).toContain('Redis is not answering');
    }
    await t.world.gateways[0].stop('SIGKILL');
    await t.world.redis.start();
    await recovery();
    expect(t.lab.count('refused')).toBe(0);

    // The client's own retry is a new try, since the first did not run.
    expect(
      (await t.world.run('lab make refused', { headers: { 'x-stainless-retry-count': '1' } })).status,
    ).toBe('ok');
  });

  it('never runs what it refused while Redis hung', async () => {
    await t.world.run('lab look warm');
    t.world.redis.child.process.kill('SIGSTOP');
    await Promise.all([expectRefusal('lab make hung', 503), expectRefusal('lab look hung', 503)]).finally(
      () => t.world.redis.child.process.kill('SIGCONT'),
    );
    await recovery();
    expect(t.lab.count('hung')).toBe(0);
  });

  it('refuses jobs past the depth of a queue, and tells waiters when Redis is emptied or their job removed', async () => {
    const running = t.world.run('lab make hold running');
    const { response } = await t.lab.call('hold running');
    const waiting = ['look', 'make', 'launch'].map((action) => t.world.run(`lab ${action} waiting`));
    await until(async () =>
      expect((await t.world.admin('GET', '/metrics')).body).toContain('world_queue_depth{queue="lab"} 3'),
    );
    expect(await expectRefusal('lab look surplus', 429)).toContain('queue is full');

    const [id] = await redis('ZRANGE', 'bull:lab:prioritized', 0, 0);
    await t.world.admin('PUT', `/admin/queues/api/queues/lab/${id}/clean`);
    expect((await Promise.race(waiting)).screen).toContain('removed from the queue');

    await redis('FLUSHALL');
    response.end('done all the same');
    expect((await running).status).toBe('ok');
    expect((await Promise.all(waiting)).map(({ status }) => status)).toEqual(['error', 'error', 'error']);
    expect((await t.world.run('exo notes')).screen).toContain('survives');
    await recovery();
  });

  it('finds an outcome that was published while it was not listening', async () => {
    const request = t.world.run('lab look hold unheard');
    const { response } = await t.lab.call('hold unheard');
    await redis('CLIENT', 'KILL', 'TYPE', 'pubsub');
    response.end('found');
    expect((await request).screen).toContain('found');
  });

  it('says that Redis is full, and warns of a policy that evicts', async () => {
    await redis('CONFIG', 'SET', 'maxmemory', '1');
    expect(await readiness()).toBe(503);
    expect(await expectRefusal('lab make overfull', 503)).toContain('out of memory');

    await redis('CONFIG', 'SET', 'maxmemory', '0');
    await redis('CONFIG', 'SET', 'maxmemory-policy', 'allkeys-lru');
    await redis('CLIENT', 'KILL', 'TYPE', 'normal');
    await t.world.gateways[1].waitFor(/allkeys-lru.*noeviction/);
    await recovery();
  });

  it('starts no write while the database is down, and records one that was running once it is back', async () => {
    const [{ job }] = (await t.world.run('jobs start lab make hold meanwhile')).commands;
    const { response } = await t.lab.call('hold meanwhile');
    await t.world.postgres.stop();
    response.end('made meanwhile');

    for (const command of ['lab make unclaimed', 'exo create_note unclaimed']) {
      expect(await expectRefusal(command, 503)).toContain('The database is not answering');
    }
    expect([await readiness(), (await t.world.run('help && lab look around')).status]).toEqual([503, 'ok']);

    await t.world.postgres.start();
    await recovery();
    await until(async () =>
      expect((await t.world.run(`jobs show ${job}`)).screen).toContain('made meanwhile'),
    );
    expect(t.lab.count('unclaimed')).toBe(0);
  });
});
