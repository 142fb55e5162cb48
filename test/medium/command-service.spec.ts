import { createKey } from '@test/support/lab-world';
import { clock, useTestOs } from '@test/support/test-os';
import { contentOf } from '@world/jobs';
import { AccountsService, AgentsService, CatalogueService, CommandService } from '@world/os';

const start = useTestOs();

/** Starts commands as another part of the product would: with no request and no screen. */
async function startDirect(rules) {
  const os = await start();
  await createKey(os, 'direct', rules);
  const account = os.app.get(AccountsService).byName('direct');
  const agent = await os.app.get(AgentsService).identify(account, 'script');
  const catalogue = await os.app.get(CatalogueService).current();
  const submit = (action, text, more) =>
    os.app.get(CommandService).submit({
      account,
      agent,
      catalogue,
      command: { environment: 'lab', action, text, flags: {} },
      ...more,
    });
  return { os, submit };
}

it('gives events and the outcome as data, also to a late subscriber', async () => {
  const { os, submit } = await startDirect();
  const job = await submit('make', 'hold', { live: true });
  const { context, end } = await os.lab.call('hold');
  context.write('early\n');
  const events = [];
  job.subscribe((event) => events.push(event));
  end('late');

  const outcome = await job.outcome;
  expect([outcome.status, contentOf(outcome)]).toEqual(['ok', 'early\nlate']);
  expect(events).toEqual([
    { type: 'output', chunk: { text: 'early\n', offset: 0 } },
    { type: 'ended', outcome },
  ]);
});

it('applies the policy and the audit of a request', async () => {
  const { os, submit } = await startDirect({
    allow: ['lab make', 'lab launch'],
    approve: ['lab launch'],
    budgets: { 'lab make': '1/d' },
  });
  const statusOf = async (action, text) => (await (await submit(action, text)).outcome).status;
  expect([
    await statusOf('look', 'a'),
    await statusOf('make', ''),
    await statusOf('make', 'b'),
    await statusOf('make', 'c'),
  ]).toEqual(['denied', 'error', 'ok', 'denied']);

  const held = await submit('launch', 'd');
  expect(await held.wait(Infinity)).toEqual({ type: 'held' });
  await os.admin('POST', `/admin/approvals/${held.id}/approve`);
  expect((await clock.advanceUntil(held.outcome)).status).toBe('ok');
  expect(os.lab.started()).toEqual(['b', 'd']);
  expect((await os.admin('GET', '/admin/audit?agent=script')).body.data).toHaveLength(4);
});

it.each([
  ['look', 'error'],
  ['make', 'unknown'],
])('cancels a running %s through its handle', async (action, status) => {
  const { os, submit } = await startDirect();
  const job = await submit(action, 'hold');
  await os.lab.call('hold');
  await job.cancel();
  expect(await job.outcome).toMatchObject({ status, reason: expect.stringContaining('cancelled') });
});

it('lets a repeat run when the job that it waited for is called off', async () => {
  const { os, submit } = await startDirect();
  let onAsked;
  const asked = new Promise((resolve) => (onAsked = resolve));
  const first = submit('make', 'once', {
    idempotencyKey: 'k',
    isAbandoned: () => new Promise((answer) => onAsked(answer)),
  });
  const answer = await asked;
  const second = await submit('make', 'once', { idempotencyKey: 'k' });
  expect(second.replay).toBe('resend');

  answer(true);
  expect(await (await first).outcome).toMatchObject({ neverRan: true });
  expect([(await clock.advanceUntil(second.outcome)).status, second.replay]).toEqual(['ok', undefined]);
  expect(os.lab.started()).toEqual(['once']);
});
