import { startFakeOpenAi } from '@test/fakes/openai';
import { createKey, useLabWorld } from '@test/support/lab-world';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { setTimeout as sleep } from 'node:timers/promises';

const times = (count, act) => Promise.all(Array.from({ length: count }, act));

// What each rule does is in test/medium. Here requests take turns between two gateways, and a worker runs the jobs.
describeWith('redis', 'postgres')('policies and jobs across processes', () => {
  const t = useLabWorld({
    team: true,
    env: { WORLD_MAX_AGENTS: '3', WORLD_CONCURRENCY: 'lab=2', WORLD_WAIT_SECONDS: '3' },
  });
  const onEveryGateway = (check) =>
    Promise.all(t.world.gateways.map(({ url }) => until(() => check(url), 5000)));
  const expectShown = (job, text, key) =>
    until(async () => expect((await t.world.run(`jobs show ${job}`, { key })).screen).toMatch(text));
  const jobOf = async (command, options) => (await t.world.run(command, options)).commands[0].job;

  it('carries a change of a key to every gateway, and to a job that waits for the worker', async () => {
    const key = await createKey(t.world, 'changing');
    for (const place of [1, 2]) await t.world.run(`jobs start lab look hold place ${place}`);
    const blockers = [await t.lab.call('hold place 1'), await t.lab.call('hold place 2')];
    const job = await jobOf('jobs start lab launch too late', { key });
    await t.world.admin('PATCH', '/admin/keys/changing', { allow: ['exo *'] });
    await onEveryGateway(async (url) =>
      expect((await t.world.run('env list', { key, url })).status).toBe('denied'),
    );
    // A worker reads the keys once a second, and gives no sign of it.
    await sleep(1100);
    for (const { response } of blockers) response.end();
    await expectShown(job, /not allowed/, key);
    expect(t.lab.count('too late')).toBe(0);

    await t.world.admin('DELETE', '/admin/keys/changing');
    await onEveryGateway((url) =>
      expect(t.world.run('help', { key, url })).rejects.toMatchObject({ status: 401 }),
    );
  });

  it('keeps both of two changes to one key that are made at once', async () => {
    await createKey(t.world, 'patched');
    const rules = { approve: ['lab launch'], budgets: { '*': '9/d' } };
    for (let round = 0; round < 10; round++) {
      await t.world.admin('PATCH', '/admin/keys/patched', { approve: null, budgets: null });
      await Promise.all(
        Object.entries(rules).map(([name, rule]) =>
          t.world.admin('PATCH', '/admin/keys/patched', { [name]: rule }),
        ),
      );
      expect((await t.world.admin('GET', '/admin/keys')).body.data.at(-1)).toMatchObject(rules);
    }
  });

  it('spends a budget exactly, and holds a key to its number of agents', async () => {
    const key = await createKey(t.world, 'budgeted', { budgets: { 'lab make': '5/h', '*': '6/d' } });
    const replies = await times(30, () => t.world.run('lab make budgeted', { key }));
    expect([replies.filter(({ status }) => status === 'denied').length, t.lab.count('budgeted')]).toEqual([
      25, 5,
    ]);
    const statuses = await times(8, (_, name) =>
      t.world.run('help', { key, agent: `${name}` }).catch((error) => error),
    );
    expect(statuses.filter(({ status }) => status === 429)).toHaveLength(5);
  });

  it('runs an approved command once, and a command under one Idempotency-Key', async () => {
    const key = await createKey(t.world, 'careful', { approve: ['lab launch'] });
    const job = await jobOf('lab launch approved', { key });
    const answers = await times(6, () => t.world.admin('POST', `/admin/approvals/${job}/approve`));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 404, 404, 404, 404, 404]);
    await expectShown(job, /Done: approved/, key);

    const replies = await times(10, () =>
      t.world.run('lab make keyed', { headers: { 'Idempotency-Key': 'k' } }),
    );
    expect(replies.filter(({ status, commands }) => status === 'ok' && commands[0].replayed)).toHaveLength(9);
    expect([t.lab.count('approved'), t.lab.count('keyed')]).toEqual([1, 1]);
  });

  it('keeps the outcome of a read that outlasts the wait', async () => {
    const job = await jobOf('lab look hold slow');
    (await t.lab.call('hold slow')).response.end('worth the wait');
    await expectShown(job, /worth the wait/);
    expect(
      (await t.world.admin('GET', '/admin/audit?action=look')).body.data.filter((row) => row.job === job),
    ).toHaveLength(1);
  });

  it.each([
    ['look', 'error'],
    ['launch', 'unknown'],
  ])('cancels a running %s from another gateway', async (action, status) => {
    const job = await jobOf(`jobs start lab ${action} hold ${action}`);
    const { closed } = await t.lab.call(`hold ${action}`);
    expect((await t.world.run(`jobs cancel ${job}`)).status).toBe('ok');
    await closed;
    await expectShown(job, new RegExp(`Job ${job}, ${status}.*cancelled`, 's'));
  });

  it('refunds a queued job that is cancelled after its gateway was killed', async () => {
    const key = await createKey(t.world, 'orphaned', { budgets: { 'lab make': '1/d' } });
    const [doomed] = t.world.gateways;
    for (const place of [3, 4]) await t.world.run(`jobs start lab look hold place ${place}`);
    const blockers = [await t.lab.call('hold place 3'), await t.lab.call('hold place 4')];
    const job = await jobOf('jobs start lab make orphan', { key, url: doomed.url });
    await doomed.stop('SIGKILL');

    expect((await t.world.cli(['jobs', 'cancel', job]).exited).code).toBe(0);
    for (const { response } of blockers) response.end();
    expect((await t.world.run('lab make refunded', { key })).status).toBe('ok');
    expect(t.lab.count('orphan')).toBe(0);
  });

  it('corrects by a model that only a worker knows of', async () => {
    const model = await startFakeOpenAi();
    model.always('exo create_note "buy chalk"');
    await t.world.workers[0].stop('SIGKILL');
    await t.world.addWorker([], model.env);
    await until(async () =>
      expect((await t.world.run('exo zzqx_frobnicate "buy chalk"')).status).toBe('ok'),
    ).finally(() => model.close());
  });
});
