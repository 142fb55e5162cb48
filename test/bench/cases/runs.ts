import pLimit from 'p-limit';
import { Client } from 'pg';
import { setTimeout as sleep } from 'node:timers/promises';
import { startFakeOpenAi } from '../../fakes/openai';
import { followScript, script } from '../../support/agent-script';
import { until } from '../../support/until';
import { bodyOf, inTurns, medianOf, percentile, post } from '../load';
import { cpuOfTree, statsOf } from '../process-stats';
import { atMost, under } from '../rows';

const OK = '"status":"ok"';
const TEAM = { team: true, gateways: 1 };
/** Node gives its heap back within this time of going idle, and collecting it costs CPU. */
const SETTLE_MS = 80_000;
/** Long enough to hold one round of housekeeping. */
const IDLE_MS = 60_000;

const modelAt = (url) => ({ AGENT_BASE_URL: url, AGENT_API_KEY: 'vendor-key', AGENT_MODEL: 'scripted' });
const notes = (count) =>
  script(...Array.from({ length: count }, (_, index) => `exo create_note tide ${index}`));
const sum = (values) => values.reduce((total, value) => total + value, 0);

function times(count, atOnce, work) {
  const limit = pLimit(atOnce);
  return Promise.all(Array.from({ length: count }, (_, index) => limit(() => work(index))));
}

/** The team's layout with one gateway and one worker, and a connection to its database. */
async function teamWith(stage, options) {
  const world = await stage.world({ ...TEAM, ...options });
  const database = new Client(world.postgres.url).on('error', () => {});
  await database.connect();
  const client = world.client();
  const count = async (from) => Number((await database.query(`select count(*) from ${from}`)).rows[0].count);
  const servers = () => [...world.gateways, ...world.workers, world.redis.child];
  return {
    world,
    database,
    count,
    start: (input, user) => client.responses.create({ model: 'world-agent', background: true, input, user }),
    cpuMs: () => sum(servers().map((child) => statsOf(child).cpuMs)) + cpuOfTree(world.postgres.child),
    memoryMb: () => sum(servers().map((child) => statsOf(child).memoryMb)),
    async allEnded(pauseMs) {
      while (await count('(select from runs where ended_at is null limit 1) as open')) await sleep(pauseMs);
      if (await count("runs where status <> 'completed'")) throw new Error('A run did not complete.');
    },
  };
}

/** Copies each row under new ids, which takes seconds instead of a quarter of an hour. */
async function multiply(database, copies) {
  const tables = {
    runs: ['id'],
    run_steps: ['run_id'],
    jobs: ['id', 'request_slot'],
    timers: ['id', 'job_id'],
    inbox_plans: ['id'],
  };
  for (const [table, ids] of Object.entries(tables)) {
    const renamed = ids.map((column) => `'${column}', ${column} || '_' || copy`).join();
    const row = `jsonb_populate_record(null::${table}, to_jsonb(${table}) || jsonb_build_object(${renamed}))`;
    await database.query(
      `insert into ${table} select copied.* from ${table}, generate_series(1, ${copies}) as copy, ${row} as copied`,
    );
  }
  await database.query('vacuum analyze');
}

export async function waiting(stage) {
  const model = await startFakeOpenAi({ apiKey: 'vendor-key' });
  model.always(followScript);
  const team = await teamWith(stage, { env: modelAt(model.baseUrl) });
  const { world, count } = team;
  await times(500, 20, async (index) => {
    await team.start(script('inbox ask "May I?"'), `agent-${index}`);
    await post(world.url, bodyOf('inbox remind 20d water the plants', { user: `agent-${index}` }), OK);
  });
  await until(
    async () =>
      (await count("runs where status = 'waiting'")) === 500 ||
      Promise.reject(new Error('The runs do not wait.')),
  );
  const questions = (await world.admin('GET', '/admin/questions')).body.data;

  async function measure() {
    const before = team.cpuMs();
    await sleep(IDLE_MS);
    const [percent, memoryMb] = [((team.cpuMs() - before) / IDLE_MS) * 100, team.memoryMb()];
    const wakes = [];
    for (const { id } of questions.splice(0, 10)) {
      await sleep(300 + Math.random() * 200);
      const called = new Promise((resolve) =>
        model.reply((body) => (resolve(performance.now()), followScript(body))),
      );
      const answeredAt = performance.now();
      await world.admin('POST', `/admin/questions/${id}/answer`, { text: 'Yes.' });
      wakes.push((await called) - answeredAt);
    }
    return { percent, memoryMb, wakeMs: Math.max(...wakes) };
  }
  await sleep(SETTLE_MS);
  const few = await measure();
  await multiply(team.database, 101);
  const waiters = (await count("runs where status = 'waiting'")) + (await count('inbox_plans'));
  if (waiters < 100_000) throw new Error(`Only ${waiters} runs and reminders wait.`);
  await sleep(SETTLE_MS / 8);
  const many = await measure();
  await model.close();
  return [
    under(
      5,
      '100,000 waiting runs and reminders (baseline: 1,000), CPU',
      many.percent,
      few.percent,
      '% of a core',
    ),
    atMost(1.05, 'The same, memory', many.memoryMb, few.memoryMb, 'MB'),
    under(1000, 'The same, from an answer to its model call', many.wakeMs, few.wakeMs, 'ms'),
  ];
}

export async function burst(stage) {
  const team = await teamWith(stage, { workers: 0, env: modelAt(`${await stage.server('model')}/v1`) });
  const { world } = team;
  const { key } = (await world.admin('POST', '/admin/keys', { name: 'other' })).body;
  const other = world.client({ key });
  const timeOf = async (model, content, expected) => {
    const startedAt = performance.now();
    const { choices } = await other.chat.completions.create({ model, messages: [{ role: 'user', content }] });
    if (!choices[0].message.content.includes(expected)) throw new Error(`Got: ${choices[0].message.content}`);
    return performance.now() - startedAt;
  };
  async function probeWhile(goesOn) {
    const [helps, runs] = [[], []];
    while (await goesOn(runs.length)) {
      for (let round = 0; round < 5; round++) helps.push(await timeOf('world-interface', 'help', 'exo'));
      runs.push(await timeOf('world-agent', notes(2), 'Saved note'));
      await sleep(500);
    }
    return { help: percentile(helps, 0.99), run: Math.max(...runs) };
  }

  await times(10_000, 50, (index) => team.start(notes(2), `agent-${index % 1000}`));
  await world.addWorker();
  const startedAt = performance.now();
  const busy = await probeWhile(() =>
    team.count('(select from runs where ended_at is null limit 1) as open'),
  );
  const seconds = (performance.now() - startedAt) / 1000;
  await team.allEnded(100);
  const probes = await team.count("runs where account_id <> 'default'");
  if ((await team.count('notes')) !== 2 * (10_000 + probes)) {
    throw new Error('A note is missing, or was saved twice.');
  }
  const idle = await probeWhile((done) => done < 20);
  return [
    {
      name: '10,000 runs of three steps, due at once',
      ours: `${seconds.toFixed(0)} s`,
      baseline: '',
      ratio: '',
      target: 'All complete',
      met: true,
    },
    under(100, "Meanwhile, another key's `help`, p99 (baseline: idle)", busy.help, idle.help, 'ms'),
    under(2000, "Meanwhile, another key's run of three steps, the slowest", busy.run, idle.run, 'ms'),
  ];
}

export async function step(stage) {
  const team = await teamWith(stage, { env: modelAt(`${await stage.server('model')}/v1`) });
  const { world } = team;
  const [agents, each] = [50, 20];
  const send = (user, index) => post(world.url, bodyOf(`exo create_note tide ${index}`, { user }), OK);
  const cpuPerNote = (work) => async () => {
    const before = team.cpuMs();
    await times(agents, agents, (index) => work(`agent-${index}`));
    await team.allEnded(100);
    return (team.cpuMs() - before) / (agents * each);
  };
  const cpu = await inTurns(
    3,
    [
      cpuPerNote((user) => team.start(notes(each), user)),
      cpuPerNote((user) => times(each, 1, (index) => send(user, index))),
    ],
    { warmUps: 2 },
  );
  const time = await inTurns(5, [
    async () => {
      const { id } = await team.start(notes(each), 'alone');
      await team.allEnded(200);
      const { steps } = (await world.admin('GET', `/admin/runs/${id}`)).body;
      const actions = steps.filter(({ step }) => step === 'action').map(({ at }) => new Date(at));
      return (actions.at(-1) - actions[0]) / (each - 1);
    },
    () => medianOf(each, async () => (await send('alone', 0)).ms),
  ]);
  return [
    atMost(3, 'A step that saves a note (baseline: a request), CPU', ...cpu, 'ms'),
    atMost(3, 'The same, one at a time', ...time, 'ms'),
  ];
}
