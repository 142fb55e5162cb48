import { output, script } from '../support/agent-script';
import { useHostedOs } from '../support/hosted-os';
import { clock } from '../support/test-os';

const startOs = useHostedOs();
const get = async (os, path) => (await os.admin('GET', `/admin/${path}`)).body;

describe("the operator's view of keys", () => {
  it('shows how much of each budget and cap is used, until its period is over', async () => {
    const os = await startOs({ env: { WORLD_PRICES: 'scripted=1/2' } });
    const rules = { budgets: { 'lab make': '5/h', 'lab launch': '1/d' }, spend: { usd: '2.5/d' } };
    const { key } = (await os.admin('POST', '/admin/keys', { name: 'crew', ...rules })).body;
    await os.admin('POST', '/admin/keys', { name: 'idle', ...rules });
    await os.admin('POST', '/admin/agents', { key: 'crew', name: 'ann', spend: { tokens: '900000/h' } });
    await os.run('lab make tea', { key });
    const id = await os.startRun(script(output('Done.')), { key: 'crew', agent: 'ann' });
    const { usage } = await os.runWith(id, 'completed');
    const allowancesOf = async (name) =>
      (await get(os, 'keys')).data.find((each) => each.name === name).allowances;

    const commands = { unit: 'commands', pattern: 'lab make', rate: '5/h', limit: 5 };
    expect(await allowancesOf('crew')).toMatchObject([
      { ...commands, used: 1, resets_at: '2027-03-01T10:00:00.000Z' },
      { pattern: 'lab launch', used: 0, resets_at: null },
      { unit: 'usd', pattern: null, rate: '2.5/d', limit: 2.5, used: expect.closeTo(usage.usd, 9) },
    ]);
    expect(await allowancesOf('idle')).toMatchObject([{ used: 0 }, { used: 0 }, { used: 0 }]);
    expect((await get(os, 'agents?name=ann')).data[0].allowances).toMatchObject([
      { unit: 'tokens', limit: 900_000, used: usage.inputTokens + usage.outputTokens },
    ]);
    clock.jump(3_600_000);
    expect((await allowancesOf('crew'))[0]).toEqual({ ...commands, used: 0, resets_at: null });
  });

  it('lists all commands, or those that a key sees itself', async () => {
    const os = await startOs();
    const { key } = (await os.admin('POST', '/admin/keys', { name: 'crew', allow: ['lab look'] })).body;
    const own = await fetch(`${os.url}/v1/commands`, { headers: { authorization: `Bearer ${key}` } });
    const { data } = await get(os, 'commands?key=crew');
    const launch = expect.objectContaining({ environment: 'lab', action: 'launch', effect: 'risky' });

    expect(data).toEqual((await own.json()).data);
    expect(data).not.toContainEqual(launch);
    expect((await get(os, 'commands')).data).toContainEqual(launch);
    expect((await get(os, 'commands?key=missing')).error.code).toBe('key_not_found');
  });

  it('sums usage by day or by the largest groups, with the total of all', async () => {
    const os = await startOs({ env: { WORLD_PRICES: 'scripted=1000/2000' } });
    const run = async (options) =>
      os.runWith(await os.startRun(script(output('Done.')), options), 'completed');
    const { usd } = (await run({ agent: 'ann' })).usage;
    clock.jump(86_400_000);
    for (const agent of ['bob', 'cat']) await run({ agent, model: 'unpriced' });

    const total = { calls: 3, usd: null, priced_usd: usd };
    expect(await get(os, 'usage/summary?by=day&limit=1')).toMatchObject({
      data: [
        { name: '2027-03-01', calls: 1, usd },
        { name: '2027-03-02', calls: 2, usd: null, priced_usd: 0 },
      ],
      has_more: false,
      total,
    });
    const largest = (order) => get(os, `usage/summary?by=model&limit=1&order=${order}`);
    expect(await largest('tokens')).toMatchObject({ data: [{ name: 'unpriced' }], has_more: true, total });
    expect(await largest('usd')).toMatchObject({ data: [{ name: 'scripted' }] });
    expect((await get(os, 'usage/summary?by=key&since=2027-03-02')).data).toMatchObject([
      { name: 'default', calls: 2 },
    ]);
  });
});
