import { output, script } from '../support/agent-script';
import { useHostedOs } from '../support/hosted-os';
import { clock, useTestOs } from '../support/test-os';

const get = async (os, path) => (await os.admin('GET', `/admin/${path}`)).body;
const pathOf = async (os, name) => `agents/${(await get(os, `agents?name=${name}`)).data[0].id}`;

describe("the operator's view of an agent", () => {
  const startOs = useHostedOs();

  it('finds it by a part of its name, and pages through its notes and messages', async () => {
    const os = await startOs();
    for (const text of ['red boat', 'blue boat', 'red car', 'red sail']) {
      await os.run(`exo create_note ${text}`, { agent: 'Night-Scout' });
    }
    await os.run('help', { agent: 'cook' });
    const { data: found } = await get(os, 'agents?search=t-sc');
    expect(found).toMatchObject([{ name: 'Night-Scout', allowances: [] }]);
    const path = `agents/${found[0].id}`;

    expect(await get(os, `${path}/notes?limit=1`)).toEqual({
      data: [{ id: 4, text: 'red sail', created_at: '2027-03-01T09:00:00.000Z' }],
      has_more: true,
    });
    expect((await get(os, `${path}/notes?search=RED&after=4`)).data).toMatchObject([{ id: 3 }, { id: 1 }]);

    for (const text of ['First', 'Second']) await os.admin('POST', `/admin/${path}/messages`, { text });
    const [newest] = (await get(os, `${path}/messages`)).data;
    expect(newest).toMatchObject({ kind: 'operator', text: 'Second', about: null, file: null, read: false });
    await os.run(`inbox read ${newest.id}`, { agent: 'Night-Scout' });
    expect((await get(os, `${path}/messages`)).data).toMatchObject([{ read: true }, { read: false }]);
    expect(await get(os, `${path}/messages?after=${newest.id}`)).toMatchObject({ data: [{ text: 'First' }] });
  });

  it('refuses a bad query, and names the field', async () => {
    const os = await startOs();
    await os.run('help', { agent: 'cook' });
    const path = await pathOf(os, 'cook');
    const faults = [
      ['agents?search=a%00', 'search'],
      ['agents?search=a&search=b', 'search'],
      [`agents?search=${'a'.repeat(257)}`, 'search'],
      [`${path}/notes?after=first`, 'after'],
      [`${path}/messages?search=a`, 'search'],
      ['runs?status=running,', 'status'],
      ['usage/summary', 'by'],
      ['usage/summary?by=key&order=calls', 'order'],
      ['usage/summary?by=key&since=today', 'since'],
      ['usage/summary?by=key&after=1', 'after'],
    ];
    for (const [query, param] of faults) {
      expect((await get(os, query)).error).toMatchObject({ code: 'invalid_value', param });
    }
    for (const list of ['notes', 'messages']) {
      expect((await get(os, `agents/nobody/${list}`)).error.code).toBe('agent_not_found');
    }
  });

  it('gives it a task, which runs beside others with its instructions and model', async () => {
    const os = await startOs();
    const definition = { key: 'default', name: 'cook', instructions: 'Be brief.', model: 'small' };
    const { id } = (await os.admin('POST', '/admin/agents', definition)).body;
    const give = (task) => os.admin('POST', `/admin/agents/${id}/runs`, { task });
    const first = await give(script('inbox ask May I'));
    expect(first).toMatchObject({
      status: 201,
      body: { agent_id: id, status: 'queued', operator: 'admin key' },
    });
    await os.runWith(first.body.id, 'waiting');

    const second = await os.runWith((await give(script(output('Done.')))).body.id, 'completed');
    expect(second).toMatchObject({ instructions: 'Be brief.', model: 'small', output: 'Done.' });
    expect((await give(' ')).body.error.param).toBe('task');
    const idsWith = async (status) => (await get(os, `runs?status=${status}`)).data.map((run) => run.id);
    expect(await idsWith('waiting,completed')).toEqual([second.id, first.body.id]);
    expect(await idsWith('queued,waiting,waiting')).toEqual([first.body.id]);
  });

  it("gives a task to a key's own agent, unless the key's storage is full", async () => {
    const os = await startOs({ env: { WORLD_STORAGE_MB: '0.01' } });
    await os.run('help');
    await os.runWith(await os.startRun('Other', { agent: 'cook' }), 'completed');
    const path = await pathOf(os, '');
    const give = (task) => os.admin('POST', `/admin/${path}/runs`, { task });
    const { id } = await os.runWith((await give('a'.repeat(12_000))).body.id, 'completed');

    expect((await get(os, 'runs?agent=')).data).toMatchObject([{ id, agent: '' }]);
    expect((await get(os, 'usage/summary?by=agent&agent=')).data).toMatchObject([
      { name: '', key: 'default' },
    ]);
    expect(await give('More')).toMatchObject({ status: 409, body: { error: { code: 'storage_full' } } });
  });

  it("shows what each step cost, and a running command's output so far", async () => {
    const os = await startOs({ env: { WORLD_PRICES: 'scripted=1000/2000' } });
    const id = await os.startRun(script('lab make hold', output('Done.')));
    await os.runWith(id, 'waiting');
    const call = await os.lab.call('hold');
    call.context.write('Half of it is ready.\n');
    await clock.advance(1000);
    expect((await get(os, `runs/${id}`)).waiting_for.output).toContain('Half of it');

    call.end();
    await os.runWith(id, 'completed');
    const { steps, usage } = await get(os, `runs/${id}`);
    const [action, observation, answer] = steps.map((step) => step.usage);
    expect(action.usd).toBeGreaterThan(0);
    expect([observation.output_tokens, answer]).toEqual([7, action]);
    expect(usage.output_tokens).toBe(2 * action.output_tokens + 7);
  });
});

describe('without a model', () => {
  const startOs = useTestOs();

  it('a task is refused, with the settings that are missing', async () => {
    const os = await startOs();
    await os.run('help', { agent: 'cook' });
    const { status, body } = await os.admin('POST', `/admin/${await pathOf(os, 'cook')}/runs`, {
      task: 'Cook.',
    });
    expect([status, body.error.message]).toEqual([409, expect.stringContaining('AGENT_BASE_URL')]);
    expect((await get(os, 'runs')).data).toEqual([]);
  });

  it("a schedule's next firings are shown, or what defining it would find fault with", async () => {
    const os = await startOs();
    const preview = (schedule) => get(os, `schedules/preview?${new URLSearchParams(schedule)}`);
    expect((await preview({ every: '90m' })).data).toEqual(
      ['10:30', '12:00', '13:30', '15:00', '16:30'].map((time) => `2027-03-01T${time}:00.000Z`),
    );
    const { data } = await preview({ cron: '0 9 * * 1', timezone: 'Europe/Berlin' });
    expect([data[0], data[3]]).toEqual(['2027-03-08T08:00:00.000Z', '2027-03-29T07:00:00.000Z']);

    for (const schedule of [{}, { cron: '0 9' }, { every: '1h', cron: '0 9 * * *' }, { every: 'often' }]) {
      const defining = await os.admin('POST', '/admin/agents', {
        key: 'default',
        name: 'a',
        task: 'b',
        schedule,
      });
      expect([defining.status, await preview(schedule)]).toEqual([400, defining.body]);
    }
  });
});
