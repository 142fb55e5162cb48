import { Store } from '@world/store';
import { createKey } from '@test/support/lab-world';
import { useTestOs } from '@test/support/test-os';
import { until } from '@test/support/until';

const SECRET = 'tide-4471';
const start = useTestOs();

/** `safe put <box> <text>` hides its text, and owns up afterwards if the box is called `open`. */
async function startSafe(rules = {}) {
  const got = [];
  const put = {
    name: 'put',
    summary: 'put',
    effect: 'write',
    text: { name: 'box', kind: 'word', rest: 'text' },
    flags: { text: { summary: 'text' } },
    redact: ({ text }) => ({ text, flags: { text: '[hidden]' } }),
    run({ text, flags }) {
      got.push(flags.text);
      return { output: 'Put.', unredacted: text === 'open' };
    },
  };
  const os = await start({ plugins: [{ name: 'safe', summary: 'a safe', commands: [put] }] });
  const key = await createKey(os, 'keeper', rules);
  const rowsOf = (table) => os.app.get(Store).db.selectFrom(table).selectAll().execute();
  const recorded = async () => {
    await os.idle();
    const lists = await Promise.all(['audit', 'approvals'].map((list) => os.admin('GET', `/admin/${list}`)));
    return JSON.stringify([lists, await rowsOf('jobs')]);
  };
  return { os, got, recorded, rowsOf, run: (line, options) => os.run(line, { key, ...options }) };
}

it.each([
  `safe put box ${SECRET}`,
  `safe put box --text="${SECRET}"`,
  `safe putt box ${SECRET}`,
  `help && safe put box ${SECRET}`,
  `jobs start safe put box ${SECRET}`,
  `safe put box "${SECRET}" | exo create_note`,
  `env set BOX_PASSWORD ${SECRET} && safe put box $BOX_PASSWORD`,
])('gives the command its secret, and shows and records it nowhere: %s', async (line) => {
  const { got, run, recorded, rowsOf } = await startSafe();
  const reply = await run(line);
  expect(await recorded()).toContain('[hidden]');
  expect(got).toEqual([SECRET]);
  const later = [await run('jobs list'), await run('help', { history: [] })];
  expect(JSON.stringify([reply, later]) + (await recorded())).not.toContain(SECRET);
  await until(async () => expect(await rowsOf('blob_chunks')).toEqual([]));
});

it.each([
  ['not allowed', { allow: ['exo *'] }, 'denied'],
  ['over its budget', { budgets: { 'safe put': '0/d' } }, 'denied'],
  ['held', { approve: ['safe put'] }, 'pending'],
])('hides it when the command is %s', async (_name, rules, status) => {
  const { run, recorded } = await startSafe(rules);
  expect((await run(`safe put box ${SECRET}`)).status).toBe(status);
  expect(await recorded()).toContain('[hidden]');
  expect(await recorded()).not.toContain(SECRET);
});

it.each([
  ['approve', [SECRET]],
  ['reject', []],
])('keeps it until an operator decides, and no longer: %s', async (decision, expected) => {
  const { os, got, run, rowsOf } = await startSafe({ approve: ['safe put'] });
  const [{ job }] = (await run(`safe put box ${SECRET}`)).commands;
  await os.admin('POST', `/admin/approvals/${job}/${decision}`);
  await os.idle();
  expect(got).toEqual(expected);
  await until(async () => expect(await rowsOf('blob_chunks')).toEqual([]));
});

it.each([
  SECRET,
  `Password=${SECRET}`,
  `Password --${SECRET}`,
  `Password --secret ${SECRET}`,
  `e5 "Password" ${SECRET}`,
])('hides it in a malformed line: browser fill %s', async (rest) => {
  const { run, recorded } = await startSafe();
  const reply = await run(`browser fill ${rest}`);
  expect(reply.screen).toContain('browser fill <control> <text>');
  expect(JSON.stringify(reply) + (await recorded())).not.toContain(SECRET);
});

it('does not run a line that is copied from a screen, with [hidden] or a slot for its secret', async () => {
  const { got, run } = await startSafe();
  const [, line] = /Read that as: (.*)/.exec((await run(`safe putt box ${SECRET}`)).screen);
  expect(line).toBe('safe put box [hidden]');
  for (const copied of [line, 'safe put box <text>']) {
    expect((await run(copied)).screen).toContain('still holds a placeholder');
  }
  expect(got).toEqual([SECRET]);
});

it('audits the real line once the command says that it held no secret', async () => {
  const { os, run } = await startSafe();
  await run('safe put open biscuits');
  const { data } = (await os.admin('GET', '/admin/audit')).body;
  expect(data).toMatchObject([{ typed: 'safe put open biscuits', ran: 'safe put open biscuits' }]);
});

it('offers a line without its secret, but with its variable', async () => {
  const { run } = await startSafe();
  const screenOf = async (text) => (await run(`safe put box ${text}\nThen I will lock it.`)).screen;
  expect(await screenOf(SECRET)).toMatch(/send:\nsafe put box \[hidden\]$/);
  expect(await screenOf('$CODE')).toContain('safe put box "$CODE"');
});

it('takes piped input as the text after the word', async () => {
  const { got, run } = await startSafe();
  await run('lab look "here" | safe put box');
  expect(got).toEqual(['Done: here']);
});

it('shows a secret variable to env list alone', async () => {
  const { run } = await startSafe();
  await run(`env set SITE_PASSWORD=${SECRET} && env set CITY Oban`);
  expect((await run('help', { history: [] })).screen).toContain('CITY=Oban, SITE_PASSWORD=[hidden]');
  expect((await run('env list')).screen).toContain(`SITE_PASSWORD=${SECRET}`);
});
