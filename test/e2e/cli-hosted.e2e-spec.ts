import { startFakeOpenAi } from '@test/fakes/openai';
import { followScript, output, script } from '@test/support/agent-script';
import { until } from '@test/support/until';
import { describeInBothModes, startWorld } from '@test/support/world';

describeInBothModes('world agents and world runs', (mode) => {
  let model, world;
  const cli = (...args) => world.cli(args).exited;
  const printed = async (...args) => {
    const { code, stdout, stderr } = await cli(...args);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    return stdout;
  };
  const runsOf = async (agent) => (await world.admin('GET', `/admin/runs?agent=${agent}`)).body.data;
  const latestRun = (agent, status) =>
    until(async () => {
      const [run] = await runsOf(agent);
      expect(run).toMatchObject({ status });
      return run;
    });

  beforeAll(async () => {
    model = await startFakeOpenAi();
    model.always(followScript);
    const env = {
      AGENT_BASE_URL: `${model.url}/v1`,
      AGENT_API_KEY: model.apiKey,
      AGENT_MODEL: 'scripted',
      WORLD_PRICES: 'scripted=1000/1000',
    };
    world = await startWorld({ ...mode, env, workers: mode.team ? 2 : 0 });
    await world.admin('POST', '/admin/keys', { name: 'crew', approve: ['twitter post'] });
  });
  afterAll(() => Promise.all([world?.close(), model?.close()]));

  it('host an agent on a schedule, and tell what it did and what that cost', async () => {
    const task = script('twitter post Low tide at six', output('Posted.\u001b[2J\nStatus  forged'));
    const defined = await printed(
      'agents',
      'define',
      'tides',
      '--key',
      'crew',
      '--every',
      '1s',
      '--task',
      task,
    );
    expect(defined).toMatch(/^Schedule +every 1s$/m);
    const { id } = await latestRun('tides', 'waiting');
    expect(await printed('runs', 'show', id)).toMatch(/^Waits for +the approval of \w+: twitter post/m);
    await until(async () =>
      expect(await printed('agents', 'show', 'tides')).toContain('Its last run had not ended.'),
    );

    await printed('agents', 'change', 'tides', '--clear', 'schedule');
    await printed('approvals', 'approve', (await world.admin('GET', '/admin/approvals')).body.data[0].id);
    await latestRun('tides', 'completed');
    const shown = await printed('runs', 'show', id, '--steps');
    expect(shown).toMatch(/^USD +0\.0360$/m);
    expect(shown).toMatch(/^ {2}ok +twitter post Low tide at six$/m);
    expect(shown).toContain('  | Posted.\\u001b[2J\n  | Status  forged\n');
    expect(shown).toMatch(/UTC, action \(world\):\n {2}\| twitter post/);
    expect((await printed('runs', '--agent', 'tides')).trim().split('\n')).toEqual([
      expect.stringMatching(/^ID /),
      expect.stringMatching(new RegExp(`^${id} .* crew +tides +completed +36 +0\\.0360 `)),
    ]);
  });

  it('change a cron pattern or its zone, and keep the other', async () => {
    const schedule = ['--cron', '0 7 29 2 *', '--timezone', 'Asia/Tokyo'];
    await printed('agents', 'define', 'leap', '--task', 'Go.', ...schedule);
    const change = (...options) => printed('agents', 'change', 'leap', ...options);
    expect(await change('--cron', '0 8 29 2 *')).toContain('0 8 29 2 * (Asia/Tokyo)');
    expect(await change('--timezone', 'Europe/Oslo')).toContain('0 8 29 2 * (Europe/Oslo)');
  });

  it('hold a message during a pause, start a run for it afterwards, and cancel that', async () => {
    const task = script('twitter post Hello');
    const options = ['--cron', '0 0 29 2 *', '--timezone', 'Asia/Tokyo', '--spend', 'tokens=900000/d'];
    await printed('agents', 'create', 'späher', '--key', 'crew', '--task', task, ...options);
    await printed('agents', 'pause', 'späher');
    expect(await printed('agents', '--hosted')).toMatch(
      /crew +späher +hosted, paused +0 0 29 2 \* \(Asia\/Tokyo\) +\d{4}-02-28 15:00:00 +tokens=900000\/d/,
    );
    expect(await printed('agents', 'send', 'späher', 'Say', 'hello')).toContain('when its pause ends');
    expect(await runsOf('späher')).toEqual([]);

    await printed('agents', 'resume', 'späher');
    const { id, agent_id } = await latestRun('späher', 'waiting');
    await printed('runs', 'cancel', id);
    expect(await printed('runs', 'show', id)).toMatch(
      /^Status +cancelled$.*^Messages and notices:$.*Say hello/ms,
    );
    await printed('agents', 'unhost', agent_id);
    expect(JSON.parse(await printed('agents', 'show', 'späher', '--json'))).toMatchObject({ hosted: false });
  });

  it('say what is wrong', async () => {
    for (const key of ['default', 'crew']) await world.admin('POST', '/admin/agents', { key, name: 'twin' });
    const mistakes = [
      [['agents', 'pause', 'twin'], 'Choose one with --key'],
      [['agents', 'show', 'nobody'], 'no agent named "nobody"'],
      [['agents', 'change', 'twin', '--key', 'crew'], 'Give --instructions'],
      [['agents', 'define', 'x', '--timezone', 'UTC'], 'together with --cron'],
      [['agents', 'define', 'x', '--task', 'Go.', '--cron', '0 0 30 2 *'], 'would never fire'],
      [['runs', '--status', 'done'], 'status must be one of'],
      [['runs', 'show', 'run_none'], 'There is no run run_none'],
    ];
    for (const [args, words] of mistakes) {
      expect(await cli(...args)).toMatchObject({
        code: 1,
        stdout: '',
        stderr: expect.stringContaining(words),
      });
    }
  });
});
