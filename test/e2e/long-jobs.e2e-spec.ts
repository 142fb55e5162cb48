import { useLabWorld } from '@test/support/lab-world';
import { until } from '@test/support/until';
import { describeInBothModes } from '@test/support/world';

const RETRY = { 'x-stainless-retry-count': '1' };

describeInBothModes('long jobs and resends', (mode) => {
  const t = useLabWorld({ ...mode, env: { WORLD_WAIT_SECONDS: '2' } });
  const screenOf = async (command, agent) => (await t.world.run(command, { agent })).screen;

  it('lets a read outlast the wait, and tells its agent once', async () => {
    const [{ status, job }] = (await t.world.run('lab look hold slow', { agent: 'patient' })).commands;
    expect(status).toBe('pending');
    expect(await screenOf('jobs list', 'patient')).toContain(`Job ${job}, pending`);

    (await t.lab.call('hold slow')).response.end('worth the wait');
    await until(async () =>
      expect((await t.world.run(`jobs show ${job}`, { agent: 'patient', frame: 'none' })).screen).toContain(
        'worth the wait',
      ),
    );
    await t.world.run('help', { agent: 'patient', headers: { 'X-World-Dry-Run': 'true' } });
    await t.world.run('Give this conversation a title, please.', { agent: 'patient' });
    const screens = await Promise.all(Array.from({ length: 6 }, () => screenOf('help', 'patient')));
    expect(screens.filter((screen) => screen.includes(`Job ${job} has ended, ok`))).toHaveLength(1);
    expect((await t.world.admin('GET', '/admin/audit?agent=patient&environment=lab')).body.data).toHaveLength(
      1,
    );
  });

  it.each([
    ['look', 'error'],
    ['launch', 'unknown'],
  ])('cancels a running %s from any gateway', async (action, status) => {
    const [{ job }] = (await t.world.run(`jobs start lab ${action} hold ${action}`)).commands;
    const { closed } = await t.lab.call(`hold ${action}`);
    expect((await t.world.run(`jobs cancel ${job}`)).status).toBe('ok');
    await closed;
    await until(async () =>
      expect(await screenOf(`jobs show ${job}`)).toMatch(new RegExp(`Job ${job}, ${status}.*cancelled`, 's')),
    );
  });

  it('joins a retry to the attempt that is still running', async () => {
    const first = t.world.run('lab launch hold retried && lab make after');
    const { response } = await t.lab.call('hold retried');
    const retry = t.world.run('lab launch hold retried && lab make after', { headers: RETRY });
    response.end('launched');
    for (const { screen } of await Promise.all([first, retry])) {
      expect(screen).toMatch(/launched.*Done: after/s);
    }
    expect([t.lab.count('hold retried'), t.lab.count('after')]).toEqual([1, 1]);
  });

  it('runs a command again when it is repeated on purpose, by another agent, or later in the conversation', async () => {
    await t.world.run('lab make again');
    await t.world.run('lab make again');
    await t.world.run('lab make again', { headers: RETRY });
    expect(t.lab.count('again')).toBe(2);
    await t.world.run('lab make again', { headers: RETRY, agent: 'other' });
    await t.world.run('lab make again', {
      headers: RETRY,
      history: [{ role: 'assistant', content: 'Done' }],
    });
    expect(t.lab.count('again')).toBe(4);
  });

  it('joins a retry to the latest attempt, even before that has reached its write', async () => {
    const send = async (nth, options) => [
      t.world.run('lab look hold chain && lab make chained', options),
      await t.lab.call('hold chain', nth),
    ];
    const [first, firstRead] = await send(1);
    firstRead.response.end();
    await first;

    const controller = new AbortController();
    const [second] = await send(2, { signal: controller.signal });
    controller.abort();
    await second.catch(() => {});
    const [retry, retriedRead] = await send(3, { headers: RETRY });
    retriedRead.response.end();
    await retry;
    expect(t.lab.count('chained')).toBe(2);
  });

  it('gives every use of an Idempotency-Key the first outcome, and refuses another body', async () => {
    const options = { agent: 'idempotent', frame: 'none', headers: { 'Idempotency-Key': 'k1' } };
    const replies = await Promise.all(
      Array.from({ length: 10 }, () => t.world.run('exo create_note once', options)),
    );
    expect(new Set(replies.map(({ screen }) => screen))).toEqual(new Set(['Saved note 1.']));
    expect((await screenOf('exo notes', 'idempotent')).match(/once/g)).toHaveLength(1);
    await expect(t.world.run('exo create_note twice', options)).rejects.toMatchObject({
      status: 400,
      code: 'idempotency_key_reused',
    });
  });

  it("answers an identical post with the first one's id", async () => {
    const replies = await Promise.all(
      Array.from({ length: 4 }, () => t.world.run('twitter post "Only once"', { agent: 'poster' })),
    );
    expect(replies.map(({ status }) => status)).toEqual(Array(4).fill('ok'));
    expect(new Set(replies.map(({ screen }) => /twitter get (\d+)/.exec(screen)[1])).size).toBe(1);
    expect((await screenOf('twitter profile', 'poster')).match(/Only once/g)).toHaveLength(1);
  });
});
