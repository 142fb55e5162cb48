import { DAY_MS } from '@world/common';
import { Dispatcher, QueueUnavailableError } from '@world/jobs';
import { output, script } from '../support/agent-script';
import { advanceUntil, useHostedOs } from '../support/hosted-os';
import { clock } from '../support/test-os';

const startOs = useHostedOs();
const overviewOf = async (os) => (await os.admin('GET', '/admin/overview')).body;
const lengthOf = async (os, path) => (await os.admin('GET', path)).body.data.length;

describe('the overview', () => {
  it('is all zeros for a new installation', async () => {
    const os = await startOs();
    expect(await overviewOf(os)).toEqual({
      paused: false,
      approvals: 0,
      questions: 0,
      runs: { queued: 0, running: 0, waiting: 0, paused: 0 },
      failures: { stopped_runs: 0, error: 0, unknown: 0 },
      today: { calls: 0, input_tokens: 0, output_tokens: 0, usd: 0, priced_usd: 0 },
      has_agents: false,
      mode: 'embedded',
      queue_problem: null,
      queues: expect.arrayContaining([
        { name: 'lab', waiting: 0, has_worker: true },
        { name: 'agent.runs', waiting: 0, has_worker: true },
      ]),
    });
  });

  it('counts what the lists show, also after a key is revoked and approvals expire', async () => {
    const os = await startOs();
    const { key } = (await os.admin('POST', '/admin/keys', { name: 'crew', approve: ['lab launch'] })).body;
    await os.runWith(await os.startRun(script('lab launch one'), { key: 'crew', agent: 'ann' }), 'waiting');
    await os.jobOf('lab launch two', { key });
    await os.runWith(await os.startRun(script('inbox ask May I'), { key: 'crew', agent: 'bob' }), 'waiting');
    await os.admin('POST', '/admin/pause', { hard: true });
    expect(await overviewOf(os)).toMatchObject({
      paused: true,
      hard: true,
      approvals: 2,
      questions: 1,
      runs: { waiting: 2 },
      has_agents: true,
    });

    await os.admin('DELETE', '/admin/keys/crew');
    await advanceUntil(async () =>
      expect(await overviewOf(os)).toMatchObject({
        approvals: await lengthOf(os, '/admin/approvals'),
        questions: await lengthOf(os, '/admin/questions'),
        runs: { waiting: 0 },
        has_agents: false,
      }),
    );
    clock.jump(DAY_MS + 1);
    expect((await overviewOf(os)).approvals).toBe(0);
  });

  it("counts a day's failures and today's spending, and no operator's change", async () => {
    const os = await startOs({ env: { WORLD_PRICES: 'scripted=1000/2000' } });
    const done = await os.runWith(await os.startRun(script(output('Done.'))), 'completed');
    await os.admin('POST', '/admin/keys', { name: 'broke', spend: { tokens: '0/d' } });
    await os.runWith(await os.startRun('Anything', { key: 'broke' }), 'stopped');
    expect(await os.statusOf('exo delete_note 7')).toBe('error');
    expect((await os.admin('DELETE', '/admin/keys/missing')).status).toBe(404);
    await clock.advance(1000);

    const { inputTokens, outputTokens, usd } = done.usage;
    expect(await overviewOf(os)).toMatchObject({
      failures: { stopped_runs: 1, error: 1, unknown: 0 },
      today: { calls: 1, input_tokens: inputTokens, output_tokens: outputTokens, usd, priced_usd: usd },
    });
    clock.jump(DAY_MS);
    expect(await overviewOf(os)).toMatchObject({
      failures: { stopped_runs: 0, error: 0 },
      today: { calls: 0 },
    });
  });

  it('says when the queues are away, and when they are back', async () => {
    const os = await startOs();
    jest.spyOn(os.app.get(Dispatcher), 'requireReady').mockRejectedValueOnce(new QueueUnavailableError());
    expect(await overviewOf(os)).toMatchObject({
      queue_problem: expect.stringContaining('Redis'),
      queues: [],
    });
    clock.jump(1001);
    expect((await overviewOf(os)).queue_problem).toBeNull();
  });
});
