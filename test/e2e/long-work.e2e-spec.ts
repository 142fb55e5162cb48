import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { startWorld } from '@test/support/world';

const SERVER =
  'shell run --background echo "up $RANDOM" | tee -a starts.txt > index.html; python3 -m http.server 8000';
const FETCH = 'shell run curl -sS http://localhost:8000/';
const GONE = 'The worker that ran your background processes is gone';

/** Starts the agent's server, and gives its job once it answers. */
async function serve(world, agent) {
  const [{ job }] = (await world.run(SERVER, { agent })).commands;
  await until(async () => expect((await world.run(FETCH, { agent })).status).toBe('ok'));
  return job;
}

describeWith(
  'bubblewrap',
  'curl',
  'venv',
  'redis',
  'postgres',
)('long work on two shell workers', () => {
  let world;
  beforeAll(async () => {
    const env = { SHELL_SANDBOX: 'bubblewrap', SHELL_TIMEOUT_SECONDS: '4', SHELL_JOB_SECONDS: '300' };
    world = await startWorld({ team: true, workers: 2, env });
  });
  afterAll(() => world?.close());

  it("lets an agent's later commands reach its server, and nobody else's, until it is cancelled", async () => {
    const job = await serve(world, 'ada');
    for (let count = 0; count < 8; count++) {
      expect((await world.run(FETCH, { agent: 'ada' })).screen).toMatch(/up \d+/);
      expect((await world.run(FETCH, { agent: 'bob' })).status).toBe('error');
    }
    await until(async () =>
      expect((await world.run(`jobs show ${job}`, { agent: 'ada' })).screen).toContain('"GET / HTTP'),
    );

    await world.run(`jobs cancel ${job}`, { agent: 'ada' });
    await world.run(`jobs wait ${job}`, { agent: 'ada' });
    const { status, screen } = await world.run(FETCH, { agent: 'ada' });
    expect([status, screen.includes(GONE)]).toEqual(['error', false]);
  });

  it('keeps the turn of a job for the ordinary time limit, and then lets it go on beside later commands', async () => {
    const run = (line) => world.run(line, { agent: 'cyd' });
    await run('jobs start shell run sleep 1; echo first > order.txt');
    const [{ job }] = (
      await run('jobs start shell run until [ -e go ]; do sleep 0.1; done; cd /tmp; echo went on')
    ).commands;
    expect((await run('shell run cat order.txt && touch go')).screen).toContain('first');
    expect((await run(`jobs wait ${job}`)).screen).toContain('went on');
    expect((await run('shell run pwd')).screen).toContain('/workspace');
  });

  it('takes a time limit of its own, up to that of a job', async () => {
    expect((await world.run('shell run --timeout 0.2 sleep 60')).screen).toContain('Timed out after 0.2 s');
    expect((await world.run('shell run --timeout 301 true')).screen).toContain(
      '300 seconds at most (SHELL_JOB_SECONDS)',
    );
  });

  it.each(['SIGKILL', 'SIGTERM'])(
    'says once that the worker is gone after %s, and starts nothing again',
    async (signal) => {
      const agent = signal;
      const job = await serve(world, agent);
      await Promise.all(world.workers.splice(0).map((worker) => worker.stop(signal)));
      await world.addWorker();
      const first = await world.run('shell run wc -l < starts.txt', { agent });
      expect([first.status, first.screen]).toEqual(['ok', expect.stringContaining(GONE)]);
      expect((await world.run(`jobs wait ${job}`, { agent })).screen).toContain(`Job ${job}, unknown`);
      const second = await world.run('shell run wc -l < starts.txt', { agent, frame: 'none' });
      expect(second.screen).toBe('1\nExit code 0');
    },
  );
});
