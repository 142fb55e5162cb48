import { createKey, useLabWorld } from '@test/support/lab-world';
import { until } from '@test/support/until';
import { describeInBothModes } from '@test/support/world';
import { setTimeout as sleep } from 'node:timers/promises';

describeInBothModes('brakes', (mode) => {
  const t = useLabWorld({
    ...mode,
    env: { WORLD_MAX_AGENTS: '3', WORLD_MAX_IN_FLIGHT: '40', WORLD_CONCURRENCY: 'lab=2' },
  });
  const statusOf = async (command, key) => (await t.world.run(command, { key })).status;
  const onEveryGateway = (check) =>
    Promise.all(t.world.gateways.map(({ url }) => until(() => check(url), 5000)));
  const expectEverywhere = (command, key, status) =>
    onEveryGateway(async (url) => expect((await t.world.run(command, { key, url })).status).toBe(status));

  it("keeps a key's data through a rotation, and from every other key", async () => {
    const old = await createKey(t.world, 'rotating');
    await t.world.run('exo create_note private', { key: old, agent: 'a' });
    const { job } = (await t.world.run('jobs start lab look private', { key: old, agent: 'a' })).commands[0];
    expect((await t.world.run('exo notes', { agent: 'a' })).screen).not.toContain('private');
    expect((await t.world.run(`jobs show ${job}`, { agent: 'a' })).status).toBe('error');

    const { key } = (await t.world.admin('POST', '/admin/keys/rotating/rotate')).body;
    await onEveryGateway((url) =>
      expect(t.world.run('help', { key: old, url })).rejects.toMatchObject({ status: 401 }),
    );
    expect((await t.world.run('exo notes', { key, agent: 'a' })).screen).toContain('private');
    expect(JSON.stringify((await t.world.admin('GET', '/admin/keys')).body)).not.toMatch(/wi_|hash/i);

    await t.world.admin('DELETE', '/admin/keys/rotating');
    await onEveryGateway((url) =>
      expect(t.world.run('help', { key, url })).rejects.toMatchObject({ status: 401 }),
    );
    const namesake = await createKey(t.world, 'rotating');
    expect((await t.world.run('exo notes', { key: namesake, agent: 'a' })).screen).not.toContain('private');
  });

  it.each([
    [{ name: 'a b' }, /name must be/],
    [{ name: 'DEFAULT' }, /already exists/],
    [{ name: 'x', allow: 'exo *' }, /allow must be a list/],
    [{ name: 'x', budgets: { '*': 'often' } }, /budgets must be/],
    [{ name: 'x', approve: ['twiter post'] }, /matches no command/],
    [{ name: 'x', budget: {} }, /budget should not exist/],
  ])('refuses the key %j', async (key, cause) => {
    expect(await t.world.admin('POST', '/admin/keys', key)).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringMatching(cause) } },
    });
  });

  it('holds a key to its scope, in help and hints too, until that is changed', async () => {
    const key = await createKey(t.world, 'scoped', { allow: ['lab look', 'twitter home'] });
    for (const command of ['lab make x', 'lab mak x', 'jobs start lab make x', 'shell run ls']) {
      expect(await statusOf(command, key)).toBe('denied');
    }
    expect((await t.world.run('help', { key })).screen).not.toMatch(/shell|exo/);
    expect((await t.world.run('twitter help', { key })).screen).not.toContain('twitter post');
    expect((await t.world.run('lab look x', { key })).screen.match(/^Next: .*/gm)).toEqual([
      'Next: lab look again',
    ]);

    await t.world.admin('PATCH', '/admin/keys/scoped', { allow: null });
    await expectEverywhere('lab make x', key, 'ok');
  });

  it('spends a budget exactly under concurrency, and says when it is free', async () => {
    const key = await createKey(t.world, 'budgeted', { budgets: { 'lab make': '5/h', '*': '6/d' } });
    const replies = await Promise.all(
      Array.from({ length: 30 }, () => t.world.run('lab make budgeted', { key })),
    );
    expect(replies.filter(({ status }) => status === 'ok')).toHaveLength(5);
    expect(t.lab.count('budgeted')).toBe(5);
    expect(replies.find(({ status }) => status === 'denied').screen).toMatch(/5\/h.*free again in 60 min/);
    expect([await statusOf('exo notes', key), await statusOf('exo notes', key)]).toEqual(['ok', 'denied']);
    expect(await statusOf('help && jobs list', key)).toBe('ok');
  });

  it('charges nothing for a command that never ran', async () => {
    const key = await createKey(t.world, 'refunded', { budgets: { '*': '1/d' } });
    expect([await statusOf('sydney dm not set up', key), await statusOf('exo notes', key)]).toEqual([
      'error',
      'ok',
    ]);
  });

  it('denies a job that waited while its key was narrowed', async () => {
    const key = await createKey(t.world, 'narrowing');
    for (const place of [1, 2]) await t.world.run(`jobs start lab look hold place ${place}`);
    const blockers = [await t.lab.call('hold place 1'), await t.lab.call('hold place 2')];
    const [{ job }] = (await t.world.run('jobs start lab launch too late', { key })).commands;
    await t.world.admin('PATCH', '/admin/keys/narrowing', { allow: ['exo *'] });
    await expectEverywhere('env list', key, 'denied');
    // A worker reads the keys once a second, and gives no sign of it.
    await sleep(1100);
    for (const { response } of blockers) response.end();
    await until(async () =>
      expect((await t.world.run(`jobs show ${job}`, { key })).screen).toContain('not allowed'),
    );
    expect(t.lab.count('too late')).toBe(0);
  });

  it('counts a posted draft as a post', async () => {
    const key = await createKey(t.world, 'drafter', { budgets: { 'twitter post': '1/h' } });
    await t.world.run('twitter save_draft "Later" && twitter post "Now"', { key });
    expect(await statusOf('twitter post_draft 1', key)).toBe('denied');
  });

  it('pauses all but reads, for one key or all', async () => {
    const key = await createKey(t.world, 'pausing');
    await t.world.admin('POST', '/admin/pause', { key: 'pausing' });
    await expectEverywhere('exo create_note x', key, 'denied');
    expect([await statusOf('lab look x', key), await statusOf('exo create_note x')]).toEqual(['ok', 'ok']);

    await t.world.admin('POST', '/admin/resume', { key: 'pausing' });
    await t.world.admin('POST', '/admin/pause');
    await expectEverywhere('exo create_note x', undefined, 'denied');
    await t.world.admin('POST', '/admin/resume');
    await expectEverywhere('lab make x', key, 'ok');
  });

  describe('approval', () => {
    let key;
    beforeAll(
      async () => (key = await createKey(t.world, 'careful', { approve: ['lab launch', 'exo create_note'] })),
    );
    const hold = async (command) => {
      const { commands } = await t.world.run(command, { key });
      expect(commands.at(-1).status).toBe('pending');
      return commands.at(-1).job;
    };
    const decide = (job, decision, body) =>
      t.world.admin('POST', `/admin/approvals/${job}/${decision}`, body);
    const expectNotice = (notice) =>
      until(async () => expect((await t.world.run('help', { key })).screen).toContain(notice));

    it('runs that exact text once, and tells the agent', async () => {
      const job = await hold('env set WHAT rocket && lab launch "the $WHAT"');
      await t.world.run('env set WHAT missile', { key });
      expect((await t.world.admin('GET', '/admin/approvals')).body.data).toMatchObject([
        { id: job, key: 'careful', command: 'lab launch "the rocket"' },
      ]);
      expect(t.lab.count('the rocket')).toBe(0);

      const answers = await Promise.all(Array.from({ length: 6 }, () => decide(job, 'approve')));
      expect(answers.map(({ status }) => status).sort()).toEqual([200, 404, 404, 404, 404, 404]);
      await expectNotice(`Job ${job} has ended, ok`);
      expect(t.lab.count('the rocket')).toBe(1);
    });

    it('holds quick commands and background ones too', async () => {
      const job = await hold('jobs start exo create_note approved');
      await decide(job, 'approve');
      await expectNotice(`Job ${job} has ended, ok`);
      expect((await t.world.run('exo notes', { key })).screen).toContain('approved');
    });

    it('passes a rejection on', async () => {
      const send = () => t.world.run('lab launch rejected', { key, headers: { 'Idempotency-Key': 'r' } });
      const [{ job }] = (await send()).commands;
      await decide(job, 'reject', { reason: 'not today' });
      expect([(await decide(job, 'approve')).status, (await decide('%00', 'approve')).status]).toEqual([
        404, 404,
      ]);
      expect(await send()).toMatchObject({ status: 'denied', screen: expect.stringContaining('not today') });
    });

    it('does not run what the key may no longer do', async () => {
      const job = await hold('lab launch narrowed');
      await t.world.admin('PATCH', '/admin/keys/careful', { allow: ['exo *'] });
      expect((await decide(job, 'approve')).body.status).toBe('denied');
      expect(t.lab.count('narrowed')).toBe(0);
    });
  });

  it('audits what ran and what was denied', async () => {
    const key = await createKey(t.world, 'audited', { allow: ['lab *'] });
    for (const command of ['lab lok closely', 'lab make things', 'exo notes', 'Only a remark.']) {
      await t.world.run(command, { key, agent: 'ada' });
    }
    const rows = async (query) => (await t.world.admin('GET', `/admin/audit?key=audited&${query}`)).body.data;
    await until(async () => expect(await rows('')).toHaveLength(3));
    expect(await rows('action=look')).toMatchObject([
      { agent: 'ada', typed: 'lab lok closely', ran: 'lab look closely', status: 'ok', tokens: 7 },
    ]);
    expect(await rows('action=make')).toMatchObject([
      { job: expect.any(String), duration_ms: expect.any(Number), tokens: 7 },
    ]);
    expect(await rows('status=denied')).toMatchObject([{ ran: 'exo notes' }]);
  });

  it("caps a key's agent names", async () => {
    const key = await createKey(t.world, 'crowded');
    const replies = await Promise.allSettled(
      [...'abcdefgh'].map((agent) => t.world.run('help', { key, agent })),
    );
    expect(replies.map(({ reason }) => reason?.status).filter(Boolean)).toEqual(Array(5).fill(429));
  });

  it("caps a flood, and serves another key ahead of it within the queue's limit", async () => {
    const [key, { url }] = [
      await createKey(t.world, 'flooding', { approve: ['lab launch'] }),
      t.world.gateways[0],
    ];
    for (let sent = 0; sent < 40; sent++) await t.world.run('jobs start lab look hold flood', { key, url });
    const refusal = await t.world.run('lab look one too many', { key, url }).catch((error) => error);
    expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([429, '1']);
    const [{ job }] = (await t.world.run('lab launch crowded out', { key, url })).commands;
    expect((await t.world.admin('POST', `/admin/approvals/${job}/approve`, {}, url)).status).toBe(429);
    expect((await t.world.admin('GET', '/admin/approvals')).body.data).toMatchObject([{ id: job }]);

    await t.world.run('jobs start lab look modest', { url });
    await t.lab.call('hold flood', 2);
    expect([t.lab.count('hold flood'), t.lab.count('modest')]).toEqual([2, 0]);
    (await t.lab.call('hold flood')).response.end();
    await t.lab.call('modest');
    expect(t.lab.count('hold flood')).toBeLessThanOrEqual(3);
  });
});
