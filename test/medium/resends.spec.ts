import { startFakeOpenAi } from '@test/fakes/openai';
import { createKey } from '@test/support/lab-world';
import { clock, RETRY, useTestOs } from '@test/support/test-os';

const MINUTE = 60_000;
const start = useTestOs();

it('joins a retry to the attempt that is still running', async () => {
  const os = await start();
  const first = os.run('lab launch hold && lab make after');
  const { end } = await os.lab.call('hold');
  let onBegun;
  const begun = new Promise((resolve) => (onBegun = resolve));
  const retry = os.run('lab launch hold && lab make after', { headers: RETRY, onText: onBegun });
  await begun;
  end('launched');
  expect((await first).screen).toMatch(/launched.*Done: after/s);
  expect((await clock.advanceUntil(retry)).screen).toMatch(/Replayed.*launched.*Replayed.*Done: after/s);
  expect(os.lab.started()).toEqual(['hold', 'after']);
});

it('runs a command again when it is repeated on purpose, by another agent, later in the conversation or too late', async () => {
  const os = await start();
  const runs = async (options) => !(await os.run('lab make again', options)).commands[0].replayed;
  expect([await runs(), await runs(), await runs({ headers: RETRY })]).toEqual([true, true, false]);
  expect(await runs({ headers: RETRY, agent: 'other' })).toBe(true);
  expect(await runs({ headers: RETRY, history: [{ role: 'assistant', content: 'Done' }] })).toBe(true);
  clock.jump(15 * MINUTE - 1);
  expect(await runs({ headers: RETRY })).toBe(false);
  clock.jump(1);
  expect(await runs({ headers: RETRY })).toBe(true);
  expect(os.lab.started()).toHaveLength(5);
});

it('joins a retry to the latest attempt, even before that has reached its write', async () => {
  const os = await start();
  const send = async (nth, options) => [
    os.run('lab look hold && lab make chained', options),
    await os.lab.call('hold', nth),
  ];
  const [first, firstRead] = await send(1);
  firstRead.end();
  await first;

  const controller = new AbortController();
  const [second] = await send(2, { signal: controller.signal });
  controller.abort();
  await second.catch(() => {});
  const [retry, retriedRead] = await send(3, { headers: RETRY });
  retriedRead.end();
  await retry;
  expect(os.lab.started().filter((text) => text === 'chained')).toHaveLength(2);
});

it('gives every use of an Idempotency-Key the first outcome, says so, and refuses another body', async () => {
  const os = await start();
  const options = { headers: { 'Idempotency-Key': 'k1' } };
  const replies = await clock.advanceUntil(
    Promise.all(Array.from({ length: 5 }, () => os.run('exo create_note once', options))),
  );
  expect(
    replies.map(({ commands: [{ replayed }], screen }) => [replayed, screen.includes('Replayed')]).sort(),
  ).toEqual([[undefined, false], ...Array(4).fill([true, true])]);
  expect((await os.run('exo create_note once', { ...options, frame: 'none' })).screen).toBe('Saved note 1.');
  await expect(os.run('exo create_note twice', options)).rejects.toMatchObject({
    status: 400,
    code: 'idempotency_key_reused',
  });
});

it("answers an identical post with the first one's id, for a day", async () => {
  const os = await start();
  const post = async () => {
    const { screen, commands } = await os.run('twitter post "Only once"');
    return [/twitter get (\d+)/.exec(screen)[1], commands[0].replayed];
  };
  expect(await post()).toEqual(['1', undefined]);
  clock.jump(24 * 60 * MINUTE - 1);
  expect(await post()).toEqual(['1', true]);
  clock.jump(1);
  expect(await post()).toEqual(['2', undefined]);
});

describe('what ran is never reported as not run', () => {
  it('when the database has stopped since', async () => {
    const os = await start();
    const sendings = [
      ['twitter post "Out"', {}],
      ['lab make out', { headers: RETRY }],
      ['lab launch out', { headers: { 'Idempotency-Key': 'k' } }],
    ];
    for (const sending of sendings) await os.run(...sending);
    await os.setWritable(false);
    for (const sending of [...sendings, ['twitter post "Out"', { agent: 'unseen' }]]) {
      await expect(os.run(...sending)).rejects.toMatchObject({
        status: 503,
        error: {
          message:
            'The database is not answering. An earlier attempt may have run, and cannot be looked up now. Sending it again is safe.',
        },
      });
    }
    await expect(os.run('lab make new')).rejects.toThrow('Nothing ran');
    expect((await os.admin('POST', '/admin/pause')).body.error.message).not.toContain('Nothing ran');
  });

  it.each([[{ allow: [] }], [{ budgets: { '*': '0/d' } }], [{ approve: ['*'] }]])(
    'when its key has since been given %j',
    async (rules) => {
      const os = await start();
      const key = await createKey(os, 'changing');
      await os.run('lab make it', { key });
      await os.admin('PATCH', '/admin/keys/changing', rules);
      expect((await os.run('lab make it', { key, headers: RETRY })).commands).toMatchObject([
        { status: 'ok', replayed: true },
      ]);
    },
  );

  it('when the database stops after the resend has begun', async () => {
    const os = await start();
    const reply = os.run('lab look hold && lab make after', { headers: RETRY });
    const { end } = await os.lab.call('hold');
    await os.setWritable(false);
    end();
    expect(await reply).toMatchObject({ status: 'unknown', screen: expect.stringContaining('may have run') });
  });

  it('when a read before it fails the second time', async () => {
    const os = await start();
    const message = 'lab look hold && lab make after';
    const first = os.run(message);
    (await os.lab.call('hold')).end();
    await first;
    const retry = os.run(message, { headers: RETRY });
    (await os.lab.call('hold', 2)).fail('Not this time.');
    expect((await retry).commands).toMatchObject([{ status: 'error' }, { status: 'ok', replayed: true }]);
  });

  it('when a model guessed it, and would not again', async () => {
    const model = await startFakeOpenAi();
    const os = await start({ env: model.env });
    model.reply('exo create_note "buy chalk"');
    await os.run('exo zzqx_frobnicate "buy chalk"');
    model.always('NONE');
    const { commands } = await os
      .run('exo zzqx_frobnicate "buy chalk"', { headers: RETRY })
      .finally(() => model.close());
    expect(commands).toMatchObject([{ action: 'create_note', status: 'ok', replayed: true }]);
  });
});
