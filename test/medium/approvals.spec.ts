import { createKey } from '@test/support/lab-world';
import { clock, useTestOs } from '@test/support/test-os';

const DAY = 86_400_000;
const start = useTestOs();

async function startCareful(rules, env) {
  const os = await start({ env });
  const key = await createKey(os, 'careful', { approve: ['lab launch', 'exo create_note'], ...rules });
  return {
    os,
    key,
    hold: (command) => os.jobOf(command, { key }),
    decide: (job, decision, body) => os.admin('POST', `/admin/approvals/${job}/${decision}`, body),
    waiting: async () => (await os.admin('GET', '/admin/approvals')).body.data,
    nextScreen: () => os.idle().then(async () => (await os.run('help', { key })).screen),
  };
}

it('runs that exact text once, and tells the agent', async () => {
  const { os, key, hold, decide, waiting, nextScreen } = await startCareful({
    budgets: { 'lab launch': '1/d' },
  });
  const job = await hold('env set WHAT rocket && lab launch "the $WHAT"');
  await os.run('env set WHAT missile', { key });
  expect(await waiting()).toMatchObject([{ id: job, key: 'careful', command: 'lab launch "the rocket"' }]);
  expect(os.lab.started()).toEqual([]);

  const answers = await Promise.all(Array.from({ length: 6 }, () => decide(job, 'approve')));
  expect(answers.map(({ body }) => body.status).filter(Boolean)).toEqual(['approved']);
  expect(await nextScreen()).toContain(`Job ${job} has ended, ok`);
  expect(os.lab.started()).toEqual(['the rocket']);
});

it('holds quick commands and background ones too', async () => {
  const { os, key, hold, decide, nextScreen } = await startCareful();
  const job = await hold('jobs start exo create_note approved');
  await decide(job, 'approve');
  expect(await nextScreen()).toContain(`Job ${job} has ended, ok`);
  expect((await os.run('exo notes', { key })).screen).toContain('approved');
});

it('passes a rejection on, also to a resend', async () => {
  const { os, key, decide } = await startCareful();
  const send = () => os.run('lab launch rejected', { key, headers: { 'Idempotency-Key': 'r' } });
  const [{ job }] = (await send()).commands;
  expect((await send()).commands).toMatchObject([{ status: 'pending', job, replayed: true }]);
  await decide(job, 'reject', { reason: 'not today' });
  expect([(await decide(job, 'approve')).status, (await decide('%00', 'approve')).status]).toEqual([
    404, 404,
  ]);
  expect(await send()).toMatchObject({ status: 'denied', screen: expect.stringContaining('not today') });
});

it.each([
  ['not allowed', ['PATCH', '/admin/keys/careful', { allow: ['exo *'] }]],
  ['paused', ['POST', '/admin/pause']],
  ['revoked', ['DELETE', '/admin/keys/careful']],
  ['budget', ['PATCH', '/admin/keys/careful', { budgets: { 'jobs start': '0/d' } }]],
])('applies the other rules as they are when it is approved: %s', async (cause, request) => {
  const { os, hold, decide, waiting } = await startCareful();
  const job = await hold('jobs start lab launch late');
  await os.admin(...request);
  expect((await decide(job, 'approve')).body).toMatchObject({
    status: 'denied',
    reason: expect.stringContaining(cause),
  });
  expect([os.lab.started(), await waiting()]).toEqual([[], []]);
});

it('stays held, and costs nothing, when there is no room to run it', async () => {
  const { os, key, hold, decide, nextScreen } = await startCareful(
    { budgets: { 'lab launch': '1/d' } },
    { WORLD_MAX_IN_FLIGHT: '1' },
  );
  await os.run('jobs start lab look hold', { key });
  const job = await hold('lab launch crowded out');
  expect(await os.statusOf('lab launch one too many', { key })).toBe('denied');
  expect((await decide(job, 'approve')).status).toBe(429);

  (await os.lab.call('hold')).end();
  await os.idle();
  expect((await decide(job, 'approve')).body.status).toBe('approved');
  expect(await nextScreen()).toContain(`Job ${job} has ended, ok`);
});

it('expires after a day', async () => {
  const { hold, waiting, nextScreen } = await startCareful();
  const job = await hold('lab launch forgotten');
  clock.jump(DAY);
  expect(await waiting()).toHaveLength(1);
  clock.jump(1);
  expect(await waiting()).toEqual([]);
  expect(await nextScreen()).toContain(`Job ${job} has ended, denied`);
});
