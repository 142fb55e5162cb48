import { script } from '@test/support/agent-script';
import { advanceUntil, useHostedOs } from '@test/support/hosted-os';
import { withAgents } from '@test/support/inbox-os';
import { clock } from '@test/support/test-os';
import { Ledger } from '@world/os';

const DAY = 86_400_000;
const startOs = useHostedOs();
const start = async () => withAgents(await startOs({ env: { WORLD_WAIT_SECONDS: '2' } }));
const questions = async (os, query = '') => (await os.admin('GET', `/admin/questions${query}`)).body;
const answer = (os, id, text) => os.admin('POST', `/admin/questions/${id}/answer`, { text });

describe('inbox wait', () => {
  it('gives what is new at once, and only once', async () => {
    const { bob, tell } = await start();
    await tell('bob', 'Early.');
    const { screen } = await bob('inbox wait');
    expect(screen).toContain('Early.');
    expect(screen).not.toContain('new message');
    expect((await clock.advanceUntil(bob('inbox wait --for 1s'))).screen).toContain('The time is up');
  });

  it('finds what other processes deliver, with one query for all who wait', async () => {
    const { os, store, idOf } = await start();
    const names = Array.from({ length: 20 }, (_, index) => `a${index}`);
    const count = jest.spyOn(store.messages, 'count');
    const waits = names.map((agent) => os.run('inbox wait', { agent }));
    while (count.mock.calls.flatMap(([ids]) => ids).length < names.length) await new Promise(setImmediate);
    count.mockClear();

    const recipients = names.map((name) => ({ accountId: 'default', agentId: idOf(name) }));
    await store.messages.deliver({ recipients, kind: 'operator', content: { text: 'Go.' }, chain: 'ends' });
    await clock.advance(250);
    for (const { screen } of await Promise.all(waits)) expect(screen).toContain('Go.');
    expect(count).toHaveBeenCalledTimes(1);
  });

  it('is suspended with no owner, and takes the next message', async () => {
    const { os, bob, tell, pending, ended, store, inbox, idOf } = await start();
    const job = await pending(bob('inbox wait'));
    await os.idle();
    expect(await store.jobs.underWay(Date.now() + DAY)).toEqual([]);
    expect((await bob(`jobs show ${job}`)).screen).toContain('pending (awaiting a message)');

    await tell('bob', 'Late.');
    await ended(job);
    expect(await inbox.hasNews({ id: idOf('bob'), account: 'default' })).toBe(false);
    expect((await bob('help')).screen).toContain(`Job ${job} has ended, ok`);
    expect((await bob(`jobs show ${job}`)).screen).toContain('Late.');
    await pending(bob('inbox wait'));
  });

  it('misses no message that comes just before it is suspended', async () => {
    const { os, bob, tell, pending, ended, pass } = await start();
    const ledger = os.app.get(Ledger);
    const suspend = ledger.suspend.bind(ledger);
    let resume;
    jest
      .spyOn(ledger, 'suspend')
      .mockImplementation((...all) => new Promise((go) => (resume = go)).then(() => suspend(...all)));
    const job = await pending(bob('inbox wait'));
    await tell('bob', 'Just now.');
    await pass(0);
    resume();
    await ended(job);
    expect((await bob(`jobs show ${job}`)).screen).toContain('Just now.');
  });

  it('serves an agent that just sends it again and again', async () => {
    const { bob, tell, pending, ended } = await start();
    const jobs = [await pending(bob('inbox wait')), await pending(bob('inbox wait'))];
    await tell('bob', 'Between two requests.');
    for (const job of jobs) await ended(job);
    const { screen } = await bob('inbox wait');
    expect(screen).toContain('Between two requests.');
    expect(screen.match(/has ended/g)).toHaveLength(1);
  });

  it('ends when its time is up, or when it is cancelled', async () => {
    const { bob, pending, pass, store } = await start();
    const [short, long] = [
      await pending(bob('inbox wait --for 1h')),
      await pending(bob('inbox wait --for 2d')),
    ];
    await pass(DAY);
    expect((await bob(`jobs show ${short}`)).screen).toContain('The time is up');
    expect((await bob(`jobs cancel ${long}`)).screen).toContain('is cancelled');
    await pass(DAY);
    expect(await store.db.selectFrom('timers').selectAll().execute()).toEqual([]);
  });

  it('leaves a message news if it runs in the background', async () => {
    const { bob, tell, pending, ended, inbox, idOf } = await start();
    const job = await pending(bob('jobs start inbox wait'));
    await tell('bob', 'Hi.');
    await ended(job);
    expect(await inbox.hasNews({ id: idOf('bob'), account: 'default' })).toBe(true);
    await bob(`jobs wait ${job}`);
    expect(await inbox.hasNews({ id: idOf('bob'), account: 'default' })).toBe(false);
  });

  it.each(['--for soon', '--for 31d', '5s'])('does not wait with %s', async (rest) => {
    const { bob } = await start();
    expect((await bob(`inbox wait ${rest}`)).screen).toMatch(/--for|Nothing ran/);
  });

  it('wakes a hosted run, which is told once', async () => {
    const { os, tell, messagesOf } = await start();
    const id = await os.startRun(script('inbox wait --for 1d'), { agent: 'bob' });
    await os.runWith(id, 'waiting');
    await tell('bob', 'Good morning.');
    expect((await os.runWith(id, 'completed')).output.match(/Good morning/g)).toHaveLength(1);
    expect(os.model.calls).toHaveLength(2);
    expect(await messagesOf('bob')).toMatchObject([{ state: 'read' }]);
  });
});

describe('inbox ask', () => {
  it('is pending at once, and ends with the first answer', async () => {
    const { os, ada, messagesOf } = await start();
    const headers = { 'Idempotency-Key': 'once' };
    const { screen, commands } = await ada('inbox ask "Red or blue?"', { headers });
    const [{ job }] = commands;
    expect(screen).toContain(`Pending: job ${job} awaits an operator's answer.`);
    expect((await ada('inbox ask "Red or blue?"', { headers })).commands).toMatchObject([{ job }]);
    expect((await questions(os)).data).toMatchObject([
      { id: job, key: 'default', agent: 'ada', text: 'Red or blue?' },
    ]);

    const replies = await Promise.all([answer(os, job, 'Blue.'), answer(os, job, 'Blue.')]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 404]);
    expect((await questions(os)).data).toEqual([]);
    expect(await messagesOf('ada')).toMatchObject([{ kind: 'answer', text: 'Blue.' }]);
    const next = (await ada('help')).screen;
    expect(next).toContain(`Job ${job} has ended, ok`);
    expect(next).not.toContain('new message');
    expect((await ada(`jobs wait ${job}`)).screen).toContain('<outside source="operator">\nBlue.');
    expect(await messagesOf('ada')).toMatchObject([{ state: 'read' }]);
  });

  it('also ends an inbox wait with its answer', async () => {
    const { os, ada, pending, ended } = await start();
    const question = await pending(ada('inbox ask "Red or blue?"'));
    const wait = await pending(ada('inbox wait'));
    expect((await answer(os, wait, 'This is no question.')).status).toBe(404);
    await answer(os, question, 'Blue.');
    await ended(wait);
    expect((await ada(`jobs show ${wait}`)).screen).toMatch(/answer to "Red or blue\?"[^]*Blue\./);
  });

  it('can be withdrawn, expires after a week, and is paged', async () => {
    const { os, ada, pending, pass } = await start();
    const jobs = [];
    for (const text of ['a', 'b', 'c']) {
      jobs.push(await pending(ada(`inbox ask "${text}?"`)));
      clock.jump(1);
    }
    expect(await questions(os, '?limit=1')).toMatchObject({ data: [{ text: 'a?' }], has_more: true });
    await os.admin('POST', `/admin/jobs/${jobs[0]}/cancel`);
    expect(await questions(os, `?after=${jobs[0]}`)).toMatchObject({
      data: [{ text: 'b?' }, { text: 'c?' }],
    });
    expect((await answer(os, jobs[1], ' ')).status).toBe(400);
    for (const query of ['limit=x', 'after=%00', 'key=default']) {
      expect((await os.admin('GET', `/admin/questions?${query}`)).status).toBe(400);
    }

    await pass(7 * DAY);
    expect((await questions(os)).data).toEqual([]);
    expect((await ada(`jobs show ${jobs[1]}`)).screen).toContain('No operator answered within 7 days.');
  });

  it('costs a hosted run two model calls, and leaves no news', async () => {
    const { os, inbox, idOf } = await start();
    const id = await os.startRun(script('inbox ask "May I?"'), { agent: 'ada' });
    await os.runWith(id, 'waiting');
    await answer(os, (await questions(os)).data[0].id, 'You may.');
    expect(await inbox.hasNews({ id: idOf('ada'), account: 'default' })).toBe(false);
    expect((await os.runWith(id, 'completed')).output.match(/You may/g)).toHaveLength(1);
    expect(os.model.calls).toHaveLength(2);
  });

  it('is withdrawn with its run', async () => {
    const { os } = await start();
    const id = await os.startRun(script('inbox ask "May I?"'));
    await os.runWith(id, 'waiting');
    await os.admin('POST', `/admin/runs/${id}/cancel`);
    await advanceUntil(async () => expect((await questions(os)).data).toEqual([]));
  });
});

describe('a secret', () => {
  it.each([
    ['news', 'inbox ask "Well?"'],
    ['a wait', 'inbox wait'],
  ])('reaches no run through %s or an answer', async (_, command) => {
    const { os, tell } = await start();
    const id = await os.startRun(script(command), { agent: 'ada' });
    await os.runWith(id, 'waiting');
    await tell('ada', `The key is ${os.model.apiKey}.`);
    for (const { id } of (await questions(os)).data) await answer(os, id, os.model.apiKey);
    const steps = JSON.stringify((await os.runWith(id, 'completed')).steps);
    expect(steps).toContain('The key is');
    expect(steps).not.toContain(os.model.apiKey);
  });
});

describe('agents that wake each other', () => {
  /** Gives each a run that waits, so that both count as hosted. `volley` gives the first reply that is not `ok`. */
  async function startHosted(line) {
    const context = await start();
    const { os, ada, bob } = context;
    const host = async (agent, origin) =>
      os.runWith(await os.startRun(script('inbox ask "Well?"'), { agent, origin }), 'waiting');
    await Promise.all([host('ada', 'message'), host('bob', 'message')]);
    let sent = 0;
    const volley = async (count) => {
      for (const end = sent + count; sent < end; sent++) {
        const reply = await (sent % 2 ? bob(line('ada', sent)) : ada(line('bob', sent)));
        if (reply.status !== 'ok') return { sent, screen: reply.screen };
      }
    };
    return { ...context, host, volley };
  }
  const send = (to) => `inbox send ${to} ping`;

  it.each([send, (to, count) => `twitter post "@default/${to} ping ${count}"`])(
    'are stopped, and told why',
    async (line) => {
      const { volley } = await startHosted(line);
      expect(await volley(30)).toEqual({ sent: 20, screen: expect.stringContaining('stopped as a loop') });
    },
  );

  it('start no more runs once they are stopped', async () => {
    const { os, tell, pass } = await start();
    for (const [name, other] of [
      ['ada', 'bob'],
      ['bob', 'ada'],
    ]) {
      await os.admin('POST', '/admin/agents', { key: 'default', name, instructions: script(send(other)) });
    }
    const runs = async () => (await os.admin('GET', '/admin/runs')).body.data;
    await tell('ada', 'Begin.');
    await advanceUntil(async () => expect((await runs())[0].output).toContain('stopped as a loop'));
    await pass(DAY);
    expect(await runs()).toHaveLength(21);
  });

  it('include one that keeps waking itself with short reminders', async () => {
    const { os, tell, pass } = await start();
    const instructions = script('inbox remind 1s "Again."');
    await os.admin('POST', '/admin/agents', { key: 'default', name: 'ada', instructions });
    const runs = async () => (await os.admin('GET', '/admin/runs')).body.data;
    await tell('ada', 'Begin.');
    for (let second = 0; second < 25; second++) await pass(1000);
    expect(await runs()).toHaveLength(21);
    expect((await runs())[0].output).toContain('stopped as a loop');
  });

  it('are counted also when a job sends after its run has ended', async () => {
    const { os, store, idOf } = await start();
    await os.admin('POST', '/admin/agents', { key: 'default', name: 'ada' });
    expect(await store.chains.next(idOf('ada'))).toMatchObject({ hops: 1 });
  });

  it('go on when a person, a new task or a reminder comes between', async () => {
    const { volley, tell, host, ada, pass } = await startHosted(send);
    expect(await volley(20)).toBeUndefined();
    await tell('ada', 'Go on.');
    expect(await volley(20)).toBeUndefined();
    clock.jump(1000);
    await host('ada', 'client');
    expect(await volley(20)).toBeUndefined();
    await ada('inbox remind 1h "Again."');
    await pass(3_600_000);
    expect(await volley(20)).toBeUndefined();
    await ada('inbox remind 1s "Again."');
    await pass(1000);
    expect(await volley(1)).toBeDefined();
  });

  it('are not counted if they are driven from outside', async () => {
    const { ada, bob } = await start();
    for (let round = 0; round < 12; round++) {
      expect([(await ada(send('bob'))).status, (await bob(send('ada'))).status]).toEqual(['ok', 'ok']);
    }
  });
});
