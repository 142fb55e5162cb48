import { Agent } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { bodyOf, median, post } from '../load';
import { statsOf } from '../process-stats';
import { atMost, figure, under } from '../rows';

const VENDOR_MS = 2000;
const RAISED = { WORLD_WORKER_CONCURRENCY: '5000' };

/** Fails unless the agent gets its own answer, and nobody else's. */
async function ask(url, user, agent, question = user) {
  const { text } = await post(
    url,
    bodyOf(`search query ${question}`, { stream: true, user }),
    '"status":"ok"',
    {
      agent,
    },
  );
  const screen = [...text.matchAll(/"content":"((?:[^"\\]|\\.)*)"/g)].map(([, piece]) => piece).join('');
  const answers = screen.match(/Answer to [\w-]+/g);
  if (answers?.join() !== `Answer to ${question}`) throw new Error(`${user} got: ${answers}`);
}

export async function crowd(stage) {
  const vendor = await stage.server('vendor', { delayMs: VENDOR_MS });
  const world = await stage.world({
    redis: true,
    env: { ...RAISED, PERPLEXITY_API_KEY: 'vendor-key', PERPLEXITY_BASE_URL: vendor },
  });
  const [[gateway], [worker]] = [world.gateways, world.workers];
  const cpuOfAll = () => [gateway, worker, world.redis.child].map((child) => statsOf(child).cpuMs);

  async function run(size) {
    const [before, start, agent] = [cpuOfAll(), performance.now(), new Agent()];
    await Promise.all(Array.from({ length: size }, (_, index) => ask(world.url, `agent-${index}`, agent)));
    const [gatewayMs, workerMs, redisMs] = cpuOfAll().map((ms, index) => (ms - before[index]) / size);
    return {
      seconds: (performance.now() - start) / 1000,
      gatewayMs,
      workerMs,
      redisMs,
      cpuMs: gatewayMs + workerMs + redisMs,
    };
  }

  const [few, many] = [[], []];
  await run(500);
  const memoryOfFew = statsOf(gateway).peakMemoryMb;
  for (let round = 0; round < 3; round++) {
    few.push(await run(500));
    many.push(await run(5000));
  }
  const both = (field) => [many, few].map((runs) => median(runs.map((result) => result[field])));
  const shares = ['gateway', 'worker', 'redis']
    .map((part) => `${part} ${figure(both(`${part}Ms`)[0])}`)
    .join(', ');
  const cpu = atMost(1, 'The same, CPU per agent', ...both('cpuMs'), 'ms');
  return [
    under(
      (6 * VENDOR_MS) / 1000,
      '5,000 agents at once (baseline: 500), all done in',
      ...both('seconds'),
      's',
    ),
    under(350, "The same, gateway's peak memory", statsOf(gateway).peakMemoryMb, memoryOfFew, 'MB'),
    { ...cpu, ours: `${cpu.ours} (${shares})` },
  ];
}

/** The vendor answers nobody until every agent waits for it, so they really are all there at once. */
export async function streams(stage) {
  const agents = 10_000;
  const vendor = await stage.server('vendor', { gather: agents });
  const limits = { ...RAISED, WORLD_MAX_IN_FLIGHT: `${agents}` };
  const world = await stage.world({
    redis: true,
    workers: 2,
    env: { ...limits, PERPLEXITY_API_KEY: 'vendor-key', PERPLEXITY_BASE_URL: vendor },
  });
  const [[gateway], [worker]] = [world.gateways, world.workers];
  const idleMb = statsOf(gateway).memoryMb;
  for (let round = 0; round < 3; round++) {
    const agent = new Agent();
    const one = (_, index) => ask(world.url, `agent-${index}`, agent, `agent-${index}-round-${round}`);
    await Promise.all(Array.from({ length: agents }, one));
  }
  const name = "10,000 streaming agents (baseline: idle), gateway's peak memory";
  const row = under(500, name, statsOf(gateway).peakMemoryMb, idleMb, 'MB');
  return [{ ...row, ours: `${row.ours} (a worker: ${figure(statsOf(worker).peakMemoryMb)})` }];
}

/** 200 agents at mixed work for ten minutes on the team stack, with what each process holds minute by minute. */
export async function soak(stage) {
  const [vendor, site] = [
    await stage.server('vendor', { delayMs: 200 }),
    await stage.server('page', { paragraphs: 50 }),
  ];
  const env = { PERPLEXITY_API_KEY: 'vendor-key', PERPLEXITY_BASE_URL: vendor, WEB_ALLOW_HOSTS: '127.0.0.1' };
  const world = await stage.world({ team: true, gateways: 1, env });
  const work = [
    'help',
    'search query tides',
    'exo create_note tides',
    'search query ferries',
    'exo notes',
    'shell run true',
    'twitter home',
    `web open ${site}`,
  ];
  let [commands, isOver] = [0, false];

  const agents = Array.from({ length: 200 }, async (_, index) => {
    await sleep(index * 15);
    for (let step = index; !isOver; step++, commands++) {
      await post(
        world.url,
        bodyOf(work[step % work.length], { user: `agent-${index}`, stream: step % 3 === 0 }),
        '"status":"ok"',
      );
      await sleep(3000);
    }
  });
  const report = async () => {
    for (let minute = 1; minute <= 10; minute++) {
      await sleep(60_000);
      const held = Object.entries({
        gateway: world.gateways[0],
        worker: world.workers[0],
        redis: world.redis.child,
      }).map(([name, child]) => {
        const { memoryMb, handles } = statsOf(child);
        return `${name} ${Math.round(memoryMb)} MB, ${handles} handles`;
      });
      console.log(`Minute ${minute}, ${commands} commands: ${held.join('; ')}`);
    }
    isOver = true;
  };
  await Promise.all([report(), ...agents]);
  return [];
}
