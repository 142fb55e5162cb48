import { startLab } from '@test/fakes/lab';
import { gate, startFakeOpenAi } from '@test/fakes/openai';
import { followScript, script } from '@test/support/agent-script';
import { createKey } from '@test/support/lab-world';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { startWorld } from '@test/support/world';
import { Redis } from 'ioredis';

const PATIENCE_MS = 45_000;

let lab, model, world;

function useHostedWorld(options) {
  beforeAll(async () => {
    [lab, model] = await Promise.all([startLab(), startFakeOpenAi()]);
    model.always(followScript);
    const agent = { AGENT_BASE_URL: model.baseUrl, AGENT_API_KEY: model.apiKey, AGENT_MODEL: 'scripted' };
    world = await startWorld({ ...options, env: { ...lab.env, ...agent, ...options.env } });
  });
  beforeEach(() => {
    model.reset();
    lab.calls.length = 0;
  });
  afterAll(async () => {
    await world?.close();
    await Promise.all([lab.close(), model.close()]);
  });
}

async function startRun(commands, key) {
  const task = { model: 'world-agent', input: script(...commands), background: true };
  return (await world.client({ key }).responses.create(task)).id;
}

const runWith = (id, status, more) =>
  until(async () => {
    const { body } = await world.admin('GET', `/admin/runs/${id}`);
    expect(body).toMatchObject({ status, ...more });
    return body;
  }, PATIENCE_MS);

/** Resolves when the model has been asked this often. The last of those calls waits for `release()`. */
function holdModelCall(nth) {
  const [arrived, hold] = [gate(), gate()];
  model.reply(...Array(nth - 1).fill(followScript), (request) => {
    arrived.release({ release: hold.release });
    return { text: followScript(request), hold };
  });
  return arrived;
}

const listed = ({ commands }) => commands.map(({ action, text, status }) => `${text || action}: ${status}`);
const effects = () => lab.calls.map(({ text }) => text);
const killGateway = () => world.gateways.at(-1).stop('SIGKILL');

describeWith('redis', 'postgres')('a hosted run on the team stack', () => {
  // One step at a time, so that a test can keep a second one in the queue.
  useHostedWorld({ team: true, gateways: 1, env: { WORLD_CONCURRENCY: 'agent.runs=1' } });
  let redis;
  beforeAll(() => void (redis = new Redis(world.redis.url)));
  afterAll(() => redis.disconnect());

  async function replaceWorker() {
    const doomed = world.workers.at(-1);
    await world.addWorker();
    await doomed.stop('SIGKILL');
  }

  it('asks the model again when its worker is killed during the call, and repeats no write', async () => {
    const asked = holdModelCall(2);
    const id = await startRun(['lab make before', 'lab make after']);
    await asked;
    await replaceWorker();

    expect(listed(await runWith(id, 'completed'))).toEqual(['before: ok', 'after: ok']);
    expect([effects(), model.calls.length]).toEqual([['before', 'after'], 4]);
  });

  it('shows the model "unknown" when its worker is killed during a risky command', async () => {
    const id = await startRun(['lab make before && lab launch hold']);
    await lab.call('hold');
    await replaceWorker();

    const run = await runWith(id, 'completed');
    expect(listed(run)).toEqual(['before: ok', 'hold: unknown']);
    expect(run.output).toContain('Check before you repeat it: lab look launches');
    expect([effects(), model.calls.length]).toEqual([['before', 'hold'], 2]);
  });

  it('goes on when Redis is emptied while its step is running, or is queued', async () => {
    const asked = holdModelCall(1);
    const first = await startRun(['lab make first']);
    const call = await asked;
    const second = await startRun(['lab make second']);
    await until(async () => expect(await redis.keys(`bull:agent.runs:${second}-*`)).toHaveLength(1));
    await redis.flushall();
    call.release();

    expect(listed(await runWith(first, 'completed'))).toEqual(['first: ok']);
    expect(listed(await runWith(second, 'completed'))).toEqual(['second: ok']);
    expect([effects().sort(), model.calls.length]).toEqual([['first', 'second'], 4]);
  });

  it('is woken with the real outcome when Redis is emptied while it waits for a time or an approval', async () => {
    const key = await createKey(world, 'careful', { approve: ['lab make'] });
    const id = await startRun(['inbox wait --for 3s', 'lab make approved'], key);
    await runWith(id, 'waiting');
    await redis.flushall();
    const { waiting_for: awaited } = await runWith(id, 'waiting', { waiting_for: { kind: 'approval' } });
    await redis.flushall();
    await world.admin('POST', `/admin/approvals/${awaited.job}/approve`, {});

    expect(listed(await runWith(id, 'completed'))).toEqual(['wait: ok', 'approved: ok']);
    expect([effects(), model.calls.length]).toEqual([['approved'], 3]);
  });

  it('goes on with no gateway, and is joined by the resend of the client that lost its own', async () => {
    const ask = (headers) =>
      world
        .client()
        .chat.completions.create(
          { model: 'world-agent', messages: [{ role: 'user', content: script('lab launch hold') }] },
          { headers },
        );
    const first = ask().catch((error) => error);
    const { response } = await lab.call('hold');
    await killGateway();
    expect(await first).toBeInstanceOf(Error);
    response.end('In orbit.');
    await until(() => expect(model.calls).toHaveLength(2), PATIENCE_MS);

    await world.addGateway();
    expect((await ask({ 'x-stainless-retry-count': '1' })).choices[0].message.content).toContain('In orbit.');
    expect([effects(), model.calls.length]).toEqual([['hold'], 2]);
  });
});

describe('hosted runs in an embedded gateway', () => {
  useHostedWorld({});

  it('go on after it is killed and started again, and repeat no write', async () => {
    const asked = holdModelCall(2);
    const asking = await startRun(['lab make before', 'lab make after']);
    await asked;
    const acting = await startRun(['lab launch hold']);
    await lab.call('hold');
    await killGateway();
    await world.addGateway();

    expect(listed(await runWith(asking, 'completed'))).toEqual(['before: ok', 'after: ok']);
    expect(listed(await runWith(acting, 'completed'))).toEqual(['hold: unknown']);
    expect(effects()).toEqual(['before', 'hold', 'after']);
  });
});
