import { Store } from '@world/store';
import { gate } from '../fakes/openai';
import { output, script, world } from '../support/agent-script';
import { advanceUntil, useHostedOs } from '../support/hosted-os';

const start = useHostedOs();

describe('money', () => {
  const env = { WORLD_PRICES: 'scripted=1000/2000' };

  it("adds a run's commands to its usage, in dollars only if every model has a price", async () => {
    const os = await start({ env });
    const [priced, unpriced] = [
      await os.startRun(script('exo notes')),
      await os.startRun(script('lab look up')),
    ];
    expect((await os.runWith(priced, 'completed')).usage).toEqual({
      inputTokens: 22,
      outputTokens: 14,
      usd: 0.05,
    });
    expect((await os.runWith(unpriced, 'completed')).usage).toEqual({
      inputTokens: 22,
      outputTokens: 21,
      usd: null,
    });
  });

  it('stops a run at the cap', async () => {
    const os = await start({ env });
    await os.admin('PATCH', '/admin/keys/default', { spend: { usd: '0.01/d' } });
    const run = await os.runWith(await os.startRun('Work.'), 'stopped');
    expect(run).toMatchObject({ reason: 'spend-cap', detail: expect.stringContaining('$0.01/d') });
    expect(os.model.calls).toEqual([]);
  });
});

describe('many runs', () => {
  it('acts on one reply only when two workers have taken the same step', async () => {
    const os = await start();
    const [first, second] = [gate(), gate()];
    os.model.reply(
      { text: JSON.stringify(world('lab make first')), hold: first },
      { text: JSON.stringify(world('lab make second')), hold: second },
    );
    const { timers } = os.app.get(Store);
    // As for a frozen worker, which does not learn that its claim is gone.
    jest.spyOn(timers, 'renew').mockImplementation(async (claimed) => claimed.map(() => true));
    const id = await os.startRun('Make one.');
    await advanceUntil(() => expect(os.model.calls).toHaveLength(2));
    second.release();
    await os.runWith(id, 'completed');
    first.release();
    await advanceUntil(async () =>
      expect((await os.runWith(id, 'completed')).usage.outputTokens).toBe(3 * 7),
    );
    expect(os.lab.started()).toEqual(['second']);
  });

  it("takes only so many of one key's steps at once, and another key's beside them", async () => {
    const os = await start({ env: { WORLD_STEPS_PER_KEY: '2' } });
    await os.admin('POST', '/admin/keys', { name: 'other' });
    const hold = gate();
    os.model.reply(...[1, 2].map(() => ({ text: JSON.stringify(output('Late.')), hold })));
    const flood = await Promise.all([1, 2, 3, 4, 5].map(() => os.startRun('Work.')));
    await advanceUntil(() => expect(os.model.calls).toHaveLength(2));

    await os.runWith(await os.startRun('Work.', { key: 'other' }), 'completed');
    expect(os.model.calls).toHaveLength(3);
    hold.release();
    for (const id of flood) await os.runWith(id, 'completed');
  });

  it('starts only one at a time of those that no client starts', async () => {
    const os = await start();
    const id = await os.startRun(script('lab make hold'), { origin: 'schedule' });
    expect(await os.startRun('Again.', { origin: 'message' })).toBeUndefined();
    await os.runWith(id, 'waiting');
    (await os.lab.call('hold')).end();
    await os.runWith(id, 'completed');
    expect(await os.startRun('Again.', { origin: 'message' })).toBeDefined();
  });
});
