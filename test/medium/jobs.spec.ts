import { createKey } from '@test/support/lab-world';
import { clock, useTestOs } from '@test/support/test-os';

const start = useTestOs();

describe('a long job', () => {
  it('outlasts the wait, and is told of once', async () => {
    const os = await start();
    const reply = os.jobOf('lab look hold');
    const { end } = await os.lab.call('hold');
    await clock.advance(119_999);
    expect((await os.run('jobs list')).screen).toContain('You have no jobs');
    await clock.advance(1);
    const job = await reply;
    expect((await os.run('jobs list')).screen).toContain(`Job ${job}, pending`);

    end('worth the wait');
    await os.idle();
    expect((await os.run(`jobs show ${job}`, { frame: 'none' })).screen).toContain('worth the wait');
    await os.run('help', { headers: { 'X-World-Dry-Run': 'true' } });
    await os.run('Give this conversation a title, please.');
    const screens = await Promise.all(Array.from({ length: 6 }, () => os.run('help')));
    expect(screens.filter(({ screen }) => screen.includes(`Job ${job} has ended, ok`))).toHaveLength(1);
    expect((await os.admin('GET', '/admin/audit?environment=lab')).body.data).toHaveLength(1);
  });

  it('shows its output so far, with no secret in it', async () => {
    const os = await start({ env: { OPENAI_API_KEY: 'sk-0123456789abcdef' } });
    const job = await os.jobOf('jobs start lab make hold');
    const { context } = await os.lab.call('hold');
    context.write('step 1\n');
    context.showProgress(() => 'at sk-0123456789abcdef');
    await clock.advance(1000);
    expect((await os.run(`jobs show ${job}`)).screen).toMatch(/pending \(running\).*step 1\nat \[hidden\]/s);
  });

  it('can be waited for, as long as a request may, and is then not told of again', async () => {
    const os = await start();
    const job = await os.jobOf('jobs start lab make hold');
    const { fail } = await os.lab.call('hold');
    const inVain = await clock.advanceUntil(os.run(`jobs wait ${job}`));
    expect(inVain.commands).toMatchObject([{ action: 'wait', status: 'pending', job }]);

    const waiting = os.run(`jobs wait ${job}`, { onText: () => fail('It broke.') });
    expect(await clock.advanceUntil(waiting)).toMatchObject({
      status: 'error',
      screen: expect.stringContaining('Error: It broke.'),
    });
    expect((await os.run('help')).screen).not.toContain('has ended');
    expect((await os.run(`jobs wait ${job}`, { agent: 'another' })).screen).toContain('You have no job');
  });

  it('gives long output page by page', async () => {
    const os = await start();
    const reply = os.run('lab look hold', { frame: 'none' });
    (await os.lab.call('hold')).end('a'.repeat(8500) + 'b'.repeat(8500) + 'c');
    const [, job] = /^a{8500}\n\n\[Page 1 of 3\. Read on: jobs show (\w+) --page 2\]$/.exec(
      (await reply).screen,
    );
    expect((await os.run(`jobs show ${job} --page 2`, { frame: 'none' })).screen).toMatch(
      /\(page 2 of 3\)\nb{8500}$/,
    );
  });

  it('is recorded once the database is back, as what its agent was told', async () => {
    const os = await start();
    const reply = os.statusOf('lab make hold');
    const { end } = await os.lab.call('hold');
    await os.setWritable(false);
    end();
    expect(await reply).toBe('ok');
    await os.setWritable(true);
    await clock.advance(1500);
    expect((await os.admin('GET', '/admin/audit')).body.data).toMatchObject([{ status: 'ok' }]);
  });
});

describe('cancelling', () => {
  it.each([
    ['look', 'error', 'cancelled'],
    ['launch', 'unknown', 'cancelling'],
  ])("lets an operator stop any key's running %s", async (action, status, answer) => {
    const os = await start();
    const key = await createKey(os, 'busy');
    const job = await os.jobOf(`jobs start lab ${action} hold`, { key });
    const { context } = await os.lab.call('hold');
    const cancel = (id) => os.admin('POST', `/admin/jobs/${id}/cancel`);
    expect(await cancel(job)).toEqual({ status: 200, body: { id: job, status: answer } });
    await os.idle();
    expect(context.signal.aborted).toBe(true);
    expect((await os.run(`jobs show ${job}`, { key })).screen).toMatch(
      new RegExp(`Job ${job}, ${status}.*cancelled`, 's'),
    );
    expect([(await cancel(job)).status, (await cancel('j0')).status]).toEqual([409, 404]);
    const byAgent = await fetch(`${os.url}/admin/jobs/${job}/cancel`, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}` },
    });
    expect(byAgent.status).toBe(403);
  });

  it('is allowed under every rule at once', async () => {
    const os = await start({ env: { WORLD_STORAGE_MB: '0.01' } });
    const job = await os.jobOf(`jobs start lab launch hold ${'x'.repeat(20_000)}`);
    await os.admin('PATCH', '/admin/keys/default', {
      allow: [],
      approve: ['*'],
      budgets: { '*': '0/d', 'jobs *': '0/d' },
    });
    await os.admin('POST', '/admin/pause');
    expect(await os.run(`jobs cancel ${job}`)).toMatchObject({
      status: 'ok',
      screen: expect.stringContaining('being cancelled'),
    });
  });

  it.each([
    ['a queued write', 'jobs start lab make queued', 0],
    ['a read that is still queued after its wait', 'lab look queued', 120_000],
  ])('refunds %s, once', async (_name, command, waitMs) => {
    const os = await start({ env: { WORLD_CONCURRENCY: 'lab=1' } });
    const key = await createKey(os, 'thrifty', { budgets: { 'lab *': '2/d' } });
    await os.run('jobs start lab look hold', { key });
    const reply = os.jobOf(command, { key });
    while (!(await os.admin('GET', '/metrics')).body.includes('world_queue_depth{queue="lab"} 1'));
    await clock.advance(waitMs);
    const job = await reply;
    await Promise.all([os.run(`jobs cancel ${job}`, { key }), os.admin('POST', `/admin/jobs/${job}/cancel`)]);

    (await os.lab.call('hold')).end();
    expect([await os.statusOf('lab make a', { key }), await os.statusOf('lab make b', { key })]).toEqual([
      'ok',
      'denied',
    ]);
    expect(os.lab.started()).toEqual(['hold', 'a']);
  });

  it('happens to a read, but not to a write, when the client leaves', async () => {
    const os = await start();
    const controller = new AbortController();
    const replies = ['look', 'make'].map((action) =>
      os.run(`lab ${action} hold ${action}`, { signal: controller.signal }),
    );
    const [read, write] = [await os.lab.call('hold look'), await os.lab.call('hold make')];
    const stopped = new Promise((resolve) => read.context.signal.addEventListener('abort', resolve));
    controller.abort();
    await Promise.allSettled([...replies, stopped]);
    while (!(await os.run('jobs list')).screen.includes('pending (running): lab make'));
    expect(write.context.signal.aborted).toBe(false);
  });
});
