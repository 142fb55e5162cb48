import { startFakeX } from '@test/fakes/x';
import { runStreamed, useLabWorld } from '@test/support/lab-world';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { AGENT_KEY } from '@test/support/world';

const RETRY = { 'x-stainless-retry-count': '1' };

describeWith('redis', 'postgres')('when a process dies', () => {
  const t = useLabWorld({ team: true, workers: 0 });
  let x;
  beforeAll(async () => (x = await startFakeX()));
  afterAll(() => x.close());
  const addWorker = () => t.world.addWorker([], x.env);

  it('tells the agent that no worker takes a queue, and never runs the command later', async () => {
    const { status, screen } = await t.world.run('lab launch unattended');
    expect([status, screen]).toEqual([
      'error',
      expect.stringMatching(/No worker is taking the lab queue.*Nothing ran/),
    ]);
    await addWorker();
    await t.world.run('lab look afterwards');
    expect(t.lab.count('unattended')).toBe(0);
  });

  it("has another worker finish a killed one's reads, and never repeats its post", async () => {
    const plain = t.world.run('lab look hold plain');
    const streamed = runStreamed(t.world, 'lab look hold streamed');
    const { taken } = x.holdNextPost();
    const post = t.world.run('twitter post "Taken"');
    (await t.lab.call('hold streamed')).response.write('the first half');
    await Promise.all([streamed.seen('the first half'), t.lab.call('hold plain'), taken]);

    await addWorker();
    await t.world.workers[0].stop('SIGKILL');
    (await t.lab.call('hold plain', 2)).response.end('whole');
    (await t.lab.call('hold streamed', 2)).response.end('the first half, and the second');
    expect(await plain).toMatchObject({ status: 'ok', screen: expect.not.stringContaining('cut') });
    expect((await streamed.done).screen).toMatch(/the first half.*was cut.*the first half, and the second/s);
    expect(await post).toMatchObject({
      status: 'unknown',
      screen: expect.stringContaining('twitter profile'),
    });

    const failed = async () =>
      (
        await t.world.admin('GET', '/admin/queues/api/queues?activeQueue=twitter&status=failed')
      ).body.queues.find(({ name }) => name === 'twitter').jobs;
    await until(async () => expect(await failed()).toHaveLength(1));
    const [{ id, finishedOn }] = await failed();
    expect((await t.world.admin('PUT', `/admin/queues/api/queues/twitter/${id}/retry`)).status).toBe(204);
    await until(async () => expect((await failed())[0].finishedOn).toBeGreaterThan(finishedOn));
    expect((await t.world.run('twitter post "Taken"')).status).toBe('unknown');
    expect((await t.world.admin('GET', '/admin/audit?action=post')).body.data).toMatchObject([
      { status: 'unknown' },
    ]);
    expect(x.requestsTo('POST /2/tweets')).toHaveLength(1);
  });

  it("gives a killed gateway's outcome to the resend on another", async () => {
    const doomed = await t.world.addGateway();
    const first = t.world.run('lab launch hold orphan', { url: doomed.url }).catch((error) => error);
    const { response } = await t.lab.call('hold orphan');
    await doomed.stop('SIGKILL');
    expect(await first).toBeInstanceOf(Error);

    const resend = t.world.run('lab launch hold orphan', { headers: RETRY });
    response.end('in orbit');
    expect(await resend).toMatchObject({ status: 'ok', screen: expect.stringContaining('in orbit') });
    expect(t.lab.count('hold orphan')).toBe(1);
  });

  it('does not run a request that a stalled gateway reads after its resend has run elsewhere', async () => {
    const [stalled, other] = t.world.gateways;
    process.kill(stalled.process.pid, 'SIGSTOP');
    await expect(t.world.run('lab launch overtaken', { url: stalled.url, timeout: 500 })).rejects.toThrow();
    await t.world.run('lab launch overtaken', { url: other.url, headers: RETRY });
    process.kill(stalled.process.pid, 'SIGCONT');
    await t.world.run('lab make once awake && lab make and later', { url: stalled.url });
    expect(t.lab.count('overtaken')).toBe(1);
  });

  it('drains a gateway and a worker at SIGTERM, under load, failing no request', async () => {
    const [gateway, worker] = [t.world.gateways[0], t.world.workers[1]];
    const held = t.world.run('lab make hold drain', { url: gateway.url });
    const { response } = await t.lab.call('hold drain');
    await addWorker();

    const statuses = [];
    let loading = true;
    const load = Array.from({ length: 8 }, async () => {
      while (loading) statuses.push((await t.world.run('lab make load')).status);
    });
    await t.lab.call('load', 40);
    const exits = [gateway.stop(), worker.stop()];
    await Promise.all([gateway.waitFor(/Draining/), worker.waitFor(/Draining/)]);
    await until(() =>
      expect(
        fetch(`${gateway.url}/v1/models`, { headers: { authorization: `Bearer ${AGENT_KEY}` } }),
      ).rejects.toThrow(),
    );
    response.end('finished');

    expect((await held).status).toBe('ok');
    expect((await Promise.all(exits)).map(({ code }) => code)).toEqual([0, 0]);
    loading = false;
    await Promise.all(load);
    expect(statuses).toEqual(Array(t.lab.count('load')).fill('ok'));
  });

  it('says that the outcome is unknown when no worker survives', async () => {
    const launch = t.world.run('lab launch hold alone');
    await t.lab.call('hold alone');
    await t.world.workers[2].stop('SIGKILL');
    expect(await launch).toMatchObject({
      status: 'unknown',
      screen: expect.stringContaining('Check before you repeat it: lab look launches'),
    });
  });

  it('refuses work on a worker with another database', async () => {
    await t.world.addWorker([], { DATABASE_URL: '' });
    expect(await t.world.run('lab make astray')).toMatchObject({
      status: 'error',
      screen: expect.stringContaining('different databases'),
    });
    expect(t.lab.count('astray')).toBe(0);
  });
});

describe('when the embedded process is killed', () => {
  const t = useLabWorld();

  it('keeps acknowledged notes and posts, and shows the jobs that were cut off', async () => {
    const posted = await t.world.run('exo create_note acknowledged && twitter post "Before"');
    for (const action of ['look', 'launch']) {
      await t.world.run(`jobs start lab ${action} hold ${action}`);
      await t.lab.call(`hold ${action}`);
    }
    await t.world.gateways[0].stop('SIGKILL');
    await t.world.addGateway();

    expect((await t.world.run('jobs list', { frame: 'none' })).screen).toMatch(
      /unknown: lab launch.*error: lab look/s,
    );
    expect((await t.world.run('exo notes')).screen).toContain('acknowledged');
    expect((await t.world.run('twitter post "Before"')).screen).toMatch(
      new RegExp(`not repeated.*${/twitter get \d+/.exec(posted.screen)}`, 's'),
    );
  });

  it('does not take a rehearsal for the post itself, once X is set up', async () => {
    const x = await startFakeX();
    await t.world.gateways[1].stop('SIGKILL');
    await t.world.addGateway(x.env);
    await t.world.run('twitter post "Before"').finally(() => x.close());
    expect(x.requestsTo('POST /2/tweets')).toHaveLength(1);
  });
});
