import { withAgents } from '@test/support/inbox-os';
import { createKey } from '@test/support/lab-world';
import { useTestOs } from '@test/support/test-os';
import { aside, CommandError, outside } from '@world/sdk';

const MINUTE = 60_000;
const startOs = useTestOs();

/** `site get` gives `site.text`, under a heading that is different every time. */
async function start(rules?) {
  const site = { text: 'tea: 3\ncake: 4', calls: [] };
  const run = ({ text, flags }, { piped }) => {
    site.calls.push({ text, flags, piped });
    if (site.text === undefined) throw new CommandError('The site is down.');
    return { output: [aside(`Call ${site.calls.length}\n`), outside('site', site.text)] };
  };
  const get = {
    name: 'get',
    effect: 'read',
    summary: 'get',
    text: { name: 'page' },
    flags: { lang: { summary: 'lang' } },
    run,
  };
  const commands = [get, { ...get, name: 'guess', asksModel: true }];
  const os = await startOs({ plugins: [{ name: 'site', summary: 'a site', commands }] });
  return { site, ...(await withAgents(os, rules && (await createKey(os, 'limited', rules)))) };
}

describe('a reminder', () => {
  it.each([
    ['90m', 90],
    ['in 2 hours', 120],
    ['2027-03-01T12:00+01:00', 120],
    ['2027-03-01 10:00', 60],
  ])('for %s comes once, and not before', async (when, minutes) => {
    const { ada, pass, messagesOf } = await start();
    await ada(`inbox remind ${when} stir the soup`);
    await pass((minutes - 1) * MINUTE);
    expect(await messagesOf('ada')).toEqual([]);
    await pass(MINUTE);
    expect(await messagesOf('ada')).toMatchObject([{ kind: 'reminder', text: 'stir the soup' }]);
    expect((await ada('inbox plans')).screen).toContain('You have no reminders');
  });

  it.each([
    ['soon tea', 'is neither a span'],
    ['2027-04-31T09:00Z tea', 'is neither a span'],
    ['2020-01-01T09:00Z tea', 'has passed'],
    ['400d tea', 'at most 366 days'],
    ['2h', 'needs a text'],
  ])('refuses %s', async (rest, problem) => {
    const { ada } = await start();
    expect((await ada(`inbox remind ${rest}`)).screen).toContain(problem);
  });

  it('is one of at most 100 plans, which only their own agent can cancel', async () => {
    const { ada, bob, pass, messagesOf } = await start();
    const [id] = /\br\w{12}/.exec((await ada('inbox remind 1m first')).screen);
    for (let count = 1; count < 100; count++) await ada('inbox remind 1d later');
    expect((await ada('inbox watch site get a --every 1m')).screen).toContain(
      'You have 100 reminders and watches',
    );
    expect((await bob(`inbox cancel ${id}`)).status).toBe('error');
    expect((await ada(`inbox cancel ${id}`)).status).toBe('ok');
    await pass(MINUTE);
    expect(await messagesOf('ada')).toEqual([]);
  });

  it('waits for room in a full inbox', async () => {
    const { ada, tell, pass, messagesOf } = await start();
    for (let count = 0; count < 200; count++) await tell('ada', 'hi');
    await ada('inbox remind 1s tea');
    await pass(1000);
    expect(await messagesOf('ada')).toHaveLength(200);
    await ada('inbox read 1');
    await pass(2 * MINUTE);
    expect(await messagesOf('ada')).toHaveLength(201);
  });
});

describe('a watch', () => {
  it('reports only a change of content, and shows it', async () => {
    const { ada, site, pass, messagesOf } = await start();
    await ada('inbox watch site get menu --every 5m');
    await pass(60 * MINUTE);
    expect([site.calls.length, await messagesOf('ada')]).toEqual([2, []]);

    site.text = 'tea: 3\ncake: 5';
    await pass(5 * MINUTE);
    await pass(5 * MINUTE);
    expect(await messagesOf('ada')).toHaveLength(1);
    expect((await ada('inbox wait')).screen).toMatch(
      /a change seen by watch .*site get .*menu.*\n<outside source="inbox">\n- cake: 4\n\+ cake: 5\n</,
    );
  });

  it('takes no post that grows older for a change', async () => {
    const { ada, bob, pass, messagesOf } = await start();
    await bob('twitter post "Hello."');
    await ada('inbox watch twitter home --every 1h');
    await pass(60 * MINUTE);
    expect(await messagesOf('ada')).toEqual([]);
  });

  it.each([
    'site get "a && b" --lang en --every 1m',
    'site get "a && b" --every=1m --lang en',
    '--every 1 minute site get "a && b" --lang en',
    `'site get "a && b" --lang en' --every 1m`,
  ])('runs the command as it was typed in: %s', async (rest) => {
    const { ada, site } = await start();
    expect((await ada(`inbox watch ${rest}`)).screen).toContain('runs this every 1m');
    expect(site.calls).toEqual([{ text: 'a && b', flags: { lang: 'en' }, piped: true }]);
  });

  it.each([
    ['lab make x --every 1m', 'lab make is a write command'],
    ['lab launch x --every 1m', 'lab launch is a risky command'],
    [`'site get "a" | lab make' --every 1m`, 'no pipe'],
    [`'site get "a" > a.txt' --every 1m`, 'no pipe'],
    ['"site get a && lab make x" --every 1m', 'one read command'],
    ['jobs start site get a --every 1m', 'no pipe, redirect or jobs start'],
    ['inbox wait --every 1m', 'needs no watch'],
    ['browser look --every 1m', 'would use your tab'],
    ['site guess a --every 1m', 'makes no model call'],
    ['site get --every 1m', 'It needs <page>'],
    ['site get a --every 59s', 'at least 1m'],
  ])('refuses %s, and runs nothing', async (rest, problem) => {
    const { os, ada, site } = await start();
    expect(await ada(`inbox watch ${rest}`)).toMatchObject({
      status: 'error',
      screen: expect.stringContaining(problem),
    });
    expect([...site.calls, ...os.lab.started()]).toEqual([]);
    expect((await ada('inbox plans')).screen).toContain('You have no');
  });

  it('refuses a command that turns out to count tokens', async () => {
    const { ada } = await start();
    expect((await ada('inbox watch lab look a --every 1m')).screen).toContain('Nothing is watched');
  });

  it('stops after five failures in a row, and says why', async () => {
    const { ada, site, pass, messagesOf } = await start();
    await ada('inbox watch site get a --every 1m');
    const { text } = site;
    for (const state of [undefined, undefined, text, undefined, undefined, undefined, undefined]) {
      site.text = state;
      await pass(MINUTE);
    }
    expect(await messagesOf('ada')).toEqual([]);
    await pass(MINUTE);
    expect(await messagesOf('ada')).toMatchObject([
      { kind: 'stopped', text: expect.stringContaining('The site is down.') },
    ]);
    expect((await ada('inbox plans')).screen).toContain('You have no');
  });

  it("meets its key's allow list and budgets", async () => {
    const { ada, site, pass, messagesOf } = await start({
      allow: ['inbox *', 'site *'],
      budgets: { 'site get': '2/d' },
    });
    expect((await ada('inbox watch exo notes --every 1m')).status).toBe('denied');
    await ada('inbox watch site get a --every 1m');
    for (let turn = 0; turn < 6; turn++) await pass(MINUTE);
    expect(site.calls).toHaveLength(2);
    expect((await messagesOf('ada'))[0].text).toContain('has used its budget');
  });

  it('asks for no approval, and ends with its key', async () => {
    const { os, ada, site, pass, store } = await start({});
    await ada('inbox watch site get a --every 1m');
    await os.admin('PATCH', '/admin/keys/limited', { approve: ['site get'] });
    expect((await ada('inbox watch site get b --every 1m')).screen).toContain('approval every time');
    await pass(MINUTE);
    expect((await os.admin('GET', '/admin/approvals')).body.data).toEqual([]);

    await os.admin('DELETE', '/admin/keys/limited');
    await pass(MINUTE);
    expect([site.calls.length, await store.db.selectFrom('inbox_plans').selectAll().execute()]).toEqual([
      1,
      [],
    ]);
  });
});
