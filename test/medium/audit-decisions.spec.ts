import { createKey } from '@test/support/lab-world';
import { addOperator, bearer, call } from '@test/support/operators';
import { useTestOs } from '@test/support/test-os';

const startOs = useTestOs();
let os, key, tokens;

async function start(options) {
  os = await startOs(options);
  key = await createKey(os, 'crew', { approve: ['lab launch'], allow: ['lab *', 'inbox *'] });
  tokens = {
    watch: await addOperator(os, 'watch', 'viewer'),
    desk: await addOperator(os, 'desk', 'approver'),
    owner: await addOperator(os, 'owner', 'admin'),
  };
}
const post = (who, path, body = {}) => call(os, 'POST', `/admin/${path}`, bearer(tokens[who]), body);
const type = (content, fields, who = 'owner') =>
  post(who, 'terminal', { key: 'crew', messages: [{ role: 'user', content }], ...fields });
const audit = async (query) => (await os.admin('GET', `/admin/audit?${query}`)).body.data.reverse();
const namedFor = async (job) => {
  await os.idle();
  const rows = await audit(`job=${job}&kind=all`);
  return rows.map(({ operator, action, status }) => `${operator} ${action} ${status}`);
};

describe("an operator's decision", () => {
  beforeEach(() => start());

  it.each([
    ['lab launch it', 'approvals', 'approve', 'desk launch ok'],
    ['lab launch it', 'approvals', 'reject', 'desk launch denied'],
    ['jobs start inbox ask Which?', 'questions', 'answer', 'desk ask ok'],
  ])('is on the row of %s, and takes an approver: %s %s', async (command, list, verb, row) => {
    const job = await os.jobOf(command, { key });
    await os.idle();
    expect((await post('watch', `${list}/${job}/${verb}`, { text: 'This' })).status).toBe(403);
    expect((await post('desk', `${list}/${job}/${verb}`, { text: 'This' })).status).toBe(200);
    expect(await namedFor(job)).toEqual([row]);
    expect(await audit('operator=desk')).toHaveLength(1);
  });

  it('does not name the loser of a race', async () => {
    const job = await os.jobOf('lab launch it', { key });
    const [approval, rejection] = await Promise.all([
      post('desk', `approvals/${job}/approve`),
      post('owner', `approvals/${job}/reject`),
    ]);
    expect([approval.status, rejection.status].sort()).toEqual([200, 404]);
    expect(await namedFor(job)).toEqual([approval.status === 200 ? 'desk launch ok' : 'owner launch denied']);
  });

  it.each([
    ['held', 'lab launch it', 'owner launch error'],
    ['suspended', 'jobs start inbox ask Which?', 'owner ask error'],
    ['running write', 'jobs start lab make hold', 'owner make unknown'],
    ['running read', 'jobs start lab look hold', 'owner look error'],
  ])('to cancel a %s job is on its row', async (state, command, row) => {
    const job = await os.jobOf(command, { key });
    await (state.startsWith('running') ? os.lab.call('hold') : os.idle());
    expect((await post('owner', `jobs/${job}/cancel`)).status).toBe(200);
    expect(await namedFor(job)).toEqual([row]);
  });

  it('keeps a row of its own when another operator decides later', async () => {
    const { job } = (await type('lab launch hold')).body.commands[0];
    await post('desk', `approvals/${job}/approve`);
    await os.lab.call('hold');
    await os.admin('POST', `/admin/jobs/${job}/cancel`, {});
    expect(await namedFor(job)).toEqual([
      'owner job.type ok',
      'desk job.approve ok',
      'admin key launch unknown',
    ]);
  });
});

describe('the terminal', () => {
  it("runs as the agent, under the key's policy, and names the operator", async () => {
    await start();
    const { body } = await type('lab look around', { agent: 'scout' });
    expect(body).toMatchObject({
      screen: expect.stringContaining('Done: around'),
      commands: [{ status: 'ok' }],
    });
    await type('exo notes');
    await os.run('lab look alone', { key });
    expect(await audit('key=crew')).toMatchObject([
      { agent: 'scout', ran: 'lab look around', operator: 'owner' },
      { agent: '', status: 'denied', operator: 'owner' },
      { ran: 'lab look alone', operator: null },
    ]);
  });

  it('names the operator on the commands that a pipe starts, and keeps who typed one that is held', async () => {
    await start();
    await type('lab look "around" | lab launch');
    const [{ id }] = (await os.admin('GET', '/admin/approvals')).body.data;
    await post('desk', `approvals/${id}/approve`);
    expect(await namedFor(id)).toEqual(['owner job.type ok', 'desk launch ok']);
    expect(await audit('action=look')).toMatchObject([{ operator: 'owner' }]);
  });

  it('gives a command the end of a long history', async () => {
    const run = (_input, { history }) => `Saw ${history.length}, up to ${history.at(-2).content}`;
    const command = { name: 'recall', summary: 'recall', effect: 'read', history: 'messages', run };
    await start({ plugins: [{ name: 'memo', summary: 'memo', commands: [command] }] });
    const earlier = Array.from({ length: 500 }, (_, n) => ({ role: 'assistant', content: `${n}` }));
    const messages = [...earlier, { role: 'user', content: 'memo recall' }];
    expect((await type('', { key: 'default', messages })).body.screen).toContain('Saw 20, up to 499');
  });

  it('refuses an approver, an unknown key and malformed messages', async () => {
    await start();
    expect((await type('help', {}, 'desk')).status).toBe(403);
    expect((await type('help', { key: 'no\0body' })).status).toBe(404);
    expect((await type('help', { key: 'x'.repeat(9999) })).body.error.message.length).toBeLessThan(200);
    expect((await type('help', { agent: 'a\0' })).status).toBe(400);
    expect((await type('x'.repeat(100_001))).body.error.code).toBe('command_too_long');
    for (const messages of [
      [],
      'help',
      [null],
      [{ role: 'assistant', content: 'help' }],
      [{ role: 'user' }],
    ]) {
      expect((await type('', { messages })).body.error.param).toBe('messages');
    }
  });
});
