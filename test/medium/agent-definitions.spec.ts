import { script } from '../support/agent-script';
import { useHostedOs } from '../support/hosted-os';
import { clock } from '../support/test-os';

const startOs = useHostedOs();
const SCOUT = { key: 'default', name: 'scout' };
const DAILY = { task: 'Look around.', schedule: { cron: '0 7 * * *', timezone: 'Asia/Tokyo' } };

const define = async (os, fields) => (await os.admin('POST', '/admin/agents', { ...SCOUT, ...fields })).body;
const change = async (os, { id }, fields) => (await os.admin('PATCH', `/admin/agents/${id}`, fields)).body;
const list = async (os, query = '') => (await os.admin('GET', `/admin/agents?${query}`)).body;
const names = async (os, query) => (await list(os, query)).data.map(({ key, name }) => `${key}/${name}`);

describe('definitions of hosted agents', () => {
  it('are made and replaced under the id that the agent has in commands', async () => {
    const os = await startOs();
    await os.run('lab look around', { agent: 'scout' });
    const { id } = (await os.lab.call('around')).context.agent;
    const fields = { ...DAILY, instructions: 'Be brief. \0\ud800', model: 'small', spend: { usd: '5/d' } };
    const defined = await define(os, fields);
    expect(defined).toEqual({
      id,
      ...SCOUT,
      ...fields,
      allowances: [{ unit: 'usd', pattern: null, rate: '5/d', limit: 5, used: 0, resets_at: null }],
      hosted: true,
      paused: false,
      key_paused: false,
      next_run_at: '2027-03-01T22:00:00.000Z',
      last_skipped: null,
    });
    expect((await os.admin('GET', `/admin/agents/${id}`)).body).toEqual(defined);

    await change(os, defined, { paused: true });
    const cleared = { instructions: null, model: null, task: null, schedule: null, spend: null };
    expect(await define(os, {})).toMatchObject({
      id,
      hosted: true,
      paused: true,
      ...cleared,
      next_run_at: null,
    });
  });

  it('are changed field by field, and keep the next firing of a schedule that stays', async () => {
    const os = await startOs();
    const hourly = { task: 'Look.', schedule: { every: '1h' }, model: 'small' };
    const agent = await define(os, hourly);
    clock.jump(60_000);
    expect(await define(os, hourly)).toEqual(agent);
    expect(await change(os, agent, { task: 'Listen.', model: null })).toEqual({
      ...agent,
      task: 'Listen.',
      model: null,
    });
    expect((await change(os, agent, { schedule: { every: '2h' } })).next_run_at).toBe(
      '2027-03-01T11:01:00.000Z',
    );
    expect(await change(os, agent, { schedule: null })).toMatchObject({
      hosted: true,
      task: 'Listen.',
      next_run_at: null,
    });
    expect(await change(os, agent, { hosted: false })).toMatchObject({ hosted: false, task: null });
    expect(await change(os, agent, { task: null, paused: true, spend: { tokens: '9/d' } })).toMatchObject({
      hosted: false,
      paused: true,
      spend: { tokens: '9/d' },
    });
    expect(await change(os, agent, { hosted: true })).toMatchObject({ hosted: true, task: null });
  });

  it('lose none of several changes that come at once', async () => {
    const os = await startOs();
    const agent = await define(os, {});
    const fields = { task: 'Look.', model: 'small', instructions: 'Be brief.' };
    await Promise.all(Object.entries(fields).map(([name, value]) => change(os, agent, { [name]: value })));
    expect(await change(os, agent, {})).toMatchObject(fields);
  });

  it('are refused with the cause, and then nothing has changed', async () => {
    const os = await startOs();
    const mistakes = [
      [{ shedule: { every: '1h' } }, /shedule should not exist/],
      [{ schedule: { every: '1h' } }, /needs a task/],
      [{ ...DAILY, schedule: '0 7 * * *' }, /schedule must be/],
      [{ ...DAILY, schedule: false }, /schedule must be/],
      [{ task: ' ' }, /task must be a text of 1 to 20000/],
      [{ instructions: 'x'.repeat(20_001) }, /instructions must be a text of 1 to 20000/],
      [{ model: 'two words' }, /model must be/],
      [{ spend: { dollars: '5/d' } }, /spend must be/],
      [{ key: 'nobody' }, /no key named "nobody"/],
      [{ key: undefined }, /key must be/],
      [{ name: '' }, /name must be/],
      [{ name: 'scout ' }, /name must be/],
      [{ name: 'a\0b' }, /no control characters/],
    ];
    for (const [fields, cause] of mistakes) expect((await define(os, fields)).error.message).toMatch(cause);
    expect(await names(os)).toEqual([]);

    const agent = await define(os, DAILY);
    for (const fields of [{ task: null }, { hosted: false, task: 'Go.' }, { name: 'other' }]) {
      expect(await change(os, agent, { paused: true, ...fields })).toHaveProperty('error');
    }
    expect((await list(os)).data).toEqual([agent]);
    expect((await change(os, { id: '%00' }, {})).error.code).toBe('agent_not_found');
  });

  it('hold for the runs that a client starts, before its own instructions', async () => {
    const os = await startOs();
    await define(os, { instructions: 'Speak French.', model: 'small' });
    for (const agent of ['scout', 'other']) {
      await os.runWith(await os.startRun(script(), { agent, instructions: 'Be brief.' }), 'completed');
    }
    const [scout, other] = os.model.calls.map(({ model, messages }) => [model, messages[0].content]);
    expect(scout).toEqual(['small', expect.stringContaining('Speak French.\n\nBe brief.')]);
    expect(other).toEqual(['scripted', expect.not.stringContaining('French')]);
  });
});

describe('the list of agents', () => {
  it('has every agent that has been seen, and none of a revoked key', async () => {
    const os = await startOs();
    const { key } = (await os.admin('POST', '/admin/keys', { name: 'crew' })).body;
    await os.run('help');
    await os.run('help', { key, agent: 'visitor' });
    await define(os, {});

    expect(await names(os)).toEqual(['crew/visitor', 'default/', 'default/scout']);
    expect(await names(os, 'key=default&hosted=false')).toEqual(['default/']);
    expect(await names(os, 'hosted=true')).toEqual(['default/scout']);
    expect(await names(os, 'name=visitor')).toEqual(['crew/visitor']);
    const { data, has_more } = await list(os, 'limit=2');
    expect([has_more, await names(os, `after=${data[1].id}`)]).toEqual([true, ['default/scout']]);

    await os.admin('DELETE', '/admin/keys/crew');
    expect(await names(os)).toEqual(['default/', 'default/scout']);
  });

  it('counts the agent with no name towards storage once, and not towards the number of names', async () => {
    const os = await startOs({ env: { WORLD_MAX_AGENTS: '1' } });
    await define(os, {});
    expect(await os.statusOf('lab look around')).toBe('ok');
    expect((await define(os, { name: 'second' })).error.code).toBe('too_many_agents');

    const used = async () => (await os.admin('GET', '/admin/keys')).body.data[0].storage_bytes;
    const before = await used();
    await change(os, (await list(os, 'name=')).data[0], { instructions: 'x'.repeat(10_000) });
    expect(Math.round(((await used()) - before) / 1000)).toBe(10);
  });
});
