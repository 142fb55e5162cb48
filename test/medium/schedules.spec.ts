import { AgentTriggers } from '../../libs/runs/src/agents/agent-triggers';
import { Store } from '@world/store';
import { script } from '../support/agent-script';
import { advanceUntil, useHostedOs } from '../support/hosted-os';
import { clock, START } from '../support/test-os';

const startOs = useHostedOs();
const HOUR = 3_600_000;
const at = (hours) => new Date(START + hours * HOUR).toISOString();

async function startWithAgent(fields, options) {
  const os = await startOs(options);
  await os.admin('POST', '/admin/keys', { name: 'crew' });
  const hourly = { key: 'crew', name: 'scout', task: script('lab make tea'), schedule: { every: '1h' } };
  const { id } = (await os.admin('POST', '/admin/agents', { ...hourly, ...fields })).body;
  const path = `/admin/agents/${id}`;
  const runs = async () => (await os.admin('GET', `/admin/runs?agent=${id}`)).body.data;
  /** Lets hours pass, and gives the agent once its next firing has moved to this hour. */
  const skipTo = (hours, next) => {
    clock.jump(START + hours * HOUR - Date.now());
    return advanceUntil(async () => {
      const { body } = await os.admin('GET', path);
      expect(body.next_run_at).toBe(at(next));
      return body;
    });
  };
  return { os, id, path, runs, skipTo };
}

describe('a schedule', () => {
  it('starts a run with its task at each firing, and makes one run of all that were missed', async () => {
    const { os, runs, skipTo } = await startWithAgent();
    await skipTo(0.9, 1);
    await clock.advance(1000);
    expect(await runs()).toEqual([]);

    await skipTo(1.1, 2);
    const [first] = await runs();
    expect(first).toMatchObject({ origin: 'schedule', key: 'crew', agent: 'scout' });
    await os.runWith(first.id, 'completed');

    expect((await skipTo(30.5, 31)).last_skipped).toBeNull();
    await os.runWith((await runs())[0].id, 'completed');
    expect([(await runs()).length, os.lab.started()]).toEqual([2, ['tea', 'tea']]);
  });

  it('fires once, though several workers take the firing and one dies before it stores the next', async () => {
    const { os, id, runs, skipTo } = await startWithAgent();
    const triggers = os.app.get(AgentTriggers);
    const save = jest.spyOn(os.app.get(Store).hostedAgents, 'saveState').mockResolvedValue(false);
    clock.jump(HOUR);
    await Promise.all([triggers.handle(id), triggers.handle(id)]);
    await os.runWith((await runs())[0].id, 'completed');
    save.mockRestore();
    await skipTo(1.1, 2);
    expect([(await runs()).length, os.lab.started()]).toEqual([1, ['tea']]);
  });

  it('skips the firings that find its last run still going', async () => {
    const { os, runs, skipTo } = await startWithAgent({ task: script('lab launch it') });
    await os.admin('PATCH', '/admin/keys/crew', { approve: ['lab launch'] });
    await skipTo(1, 2);
    const [{ id }] = await runs();
    await os.runWith(id, 'waiting');
    expect((await skipTo(2, 3)).last_skipped).toMatchObject({ at: at(2), reason: 'still-running' });

    await os.admin('POST', `/admin/runs/${id}/cancel`);
    await clock.advance(2000);
    expect(await runs()).toHaveLength(1);
    await skipTo(3, 4);
    expect(await runs()).toHaveLength(2);
  });

  it.each([
    ['agent', (os, path, paused) => os.admin('PATCH', path, { paused })],
    ['key', (os, _, paused) => os.admin('POST', paused ? '/admin/pause' : '/admin/resume', { key: 'crew' })],
  ])('skips the firings during a pause of the %s', async (_, setPaused) => {
    const { os, path, runs, skipTo } = await startWithAgent();
    await setPaused(os, path, true);
    expect((await skipTo(1, 2)).last_skipped).toMatchObject({ at: at(1), reason: 'paused' });
    await setPaused(os, path, false);
    await clock.advance(2000);
    expect(await runs()).toEqual([]);
    await skipTo(2, 3);
    expect(await runs()).toHaveLength(1);
  });

  it('adds no run to a key that is at its storage limit, and says so', async () => {
    const { os, id, runs, skipTo } = await startWithAgent({}, { env: { WORLD_STORAGE_MB: '1' } });
    const { variables } = os.app.get(Store);
    await variables.set(id, 'BULK', 'x'.repeat(2 ** 20));
    expect((await skipTo(1, 2)).last_skipped.detail).toMatch(/WORLD_STORAGE_MB/);
    expect(await runs()).toEqual([]);
    await variables.unset(id, 'BULK');
    await skipTo(2, 3);
    expect(await runs()).toHaveLength(1);
  });

  it.each([
    ['its key is revoked', (os) => os.admin('DELETE', '/admin/keys/crew')],
    ['the agent is no longer hosted', (os, path) => os.admin('PATCH', path, { hosted: false })],
    ['it is cleared', (os, path) => os.admin('PATCH', path, { schedule: null })],
  ])('ends when %s, and leaves no timer due', async (_, end) => {
    const { os, path, runs } = await startWithAgent();
    await end(os, path);
    clock.jump(2 * HOUR);
    const pending = os.app.get(Store).db.selectFrom('timers').selectAll().where('due_at', 'is not', null);
    await advanceUntil(async () => expect(await pending.execute()).toEqual([]));
    expect(await runs()).toEqual([]);
  });
});
