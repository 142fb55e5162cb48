import { output, script } from '../support/agent-script';
import { useHostedOs } from '../support/hosted-os';
import { clock } from '../support/test-os';

const startOs = useHostedOs();

describe("the operator's view of runs", () => {
  it('shows what a run did, beside what its model says of it', async () => {
    const os = await startOs();
    const task = script('lab make tea', output('I made coffee.'));
    const id = await os.startRun(task, { agent: 'cook' });
    await os.runWith(id, 'completed');

    const { body } = await os.admin('GET', `/admin/runs/${id}`);
    expect(body).toMatchObject({
      id,
      key: 'default',
      agent: 'cook',
      origin: 'client',
      task,
      status: 'completed',
      output: 'I made coffee.',
      created_at: '2027-03-01T09:00:00.000Z',
      ended_at: expect.stringMatching(/^2027-03-01T09/),
      waiting_for: null,
      commands: [{ environment: 'lab', action: 'make', text: 'tea', status: 'ok' }],
    });
    expect(Object.keys(body.usage)).toEqual(['input_tokens', 'output_tokens', 'usd']);
    expect(body.steps.map(({ step }) => step)).toEqual(['action', 'observe', 'output']);
    expect((await os.admin('POST', `/admin/runs/${id}/cancel`)).status).toBe(409);
  });

  it('says what a run waits for, and cancels it', async () => {
    const os = await startOs();
    await os.admin('POST', '/admin/keys', { name: 'crew', approve: ['lab launch'] });
    const id = await os.startRun(script('lab launch rocket'), { key: 'crew' });
    await os.runWith(id, 'waiting');
    const [held] = (await os.admin('GET', '/admin/approvals')).body.data;
    expect((await os.admin('GET', `/admin/runs/${id}`)).body.waiting_for).toEqual({
      job: held.id,
      command: 'lab launch rocket',
      kind: 'approval',
    });

    const cancel = () => os.admin('POST', `/admin/runs/${id}/cancel`);
    const cancelled = { status: 200, body: { id, status: 'cancelled' } };
    expect([await cancel(), await cancel()]).toMatchObject([cancelled, cancelled]);
    expect((await os.admin('GET', `/admin/runs/${id}`)).body.waiting_for).toBeNull();
    expect((await os.admin('GET', '/admin/approvals')).body.data).toEqual([]);
  });

  it.each([
    ['inbox ask May I', 'answer'],
    ['lab make hold', 'job'],
  ])('tells that "%s" waits for its %s', async (command, kind) => {
    const os = await startOs();
    const id = await os.startRun(script(command));
    await os.runWith(id, 'waiting');
    expect((await os.admin('GET', `/admin/runs/${id}`)).body.waiting_for).toMatchObject({ kind });
  });

  it('filters and pages the list, newest first', async () => {
    const os = await startOs();
    await os.admin('POST', '/admin/keys', { name: 'crew', approve: ['lab launch'] });
    const run = async (options, status) => {
      const id = await os.startRun(script('lab launch it'), options);
      await os.runWith(id, status);
      await clock.advance(10);
      return id;
    };
    const unnamed = await run({}, 'completed');
    const scout = await run({ agent: 'scout' }, 'completed');
    const held = await run({ key: 'crew', agent: 'scout' }, 'waiting');
    const list = async (query) => (await os.admin('GET', `/admin/runs?${query}`)).body;
    const ids = async (query) => (await list(query)).data.map(({ id }) => id);

    expect(await ids('')).toEqual([held, scout, unnamed]);
    expect(await ids('agent=scout')).toEqual([held, scout]);
    expect(await ids('agent=')).toEqual([unnamed]);
    expect(await ids('agent=scout&key=default')).toEqual([scout]);
    expect(await ids(`agent=${(await list('key=crew')).data[0].agent_id}`)).toEqual([held]);
    expect(await ids('status=waiting')).toEqual([held]);
    expect(await ids('key=nobody')).toEqual([]);
    expect(await list('limit=2')).toMatchObject({ data: [{ id: held }, { id: scout }], has_more: true });
    expect(await list(`limit=2&after=${scout}`)).toMatchObject({ data: [{ id: unnamed }], has_more: false });
  });

  it('refuses what it cannot make sense of', async () => {
    const os = await startOs();
    const paths = ['?status=done', '?agnet=scout', '?limit=0', '?key=a&key=b', '/run_none', '/%00'];
    const replies = await Promise.all(paths.map((path) => os.admin('GET', `/admin/runs${path}`)));
    expect(replies.map(({ status }) => status)).toEqual([400, 400, 400, 400, 404, 404]);
    expect((await os.admin('POST', '/admin/runs/run_none/cancel')).status).toBe(404);
  });
});
