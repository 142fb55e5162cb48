import { bodyOf, inTurns, medianOf, post, throughput } from '../load';
import { atLeast, atMost, figure } from '../rows';

const ANSWER = 'Answer to';

export async function search(stage) {
  const vendor = await stage.server('vendor');
  const world = await stage.world({
    redis: true,
    env: { PERPLEXITY_API_KEY: 'vendor-key', PERPLEXITY_BASE_URL: vendor },
  });
  const redis = world.redis.url;
  await stage.server('queueWorker', { vendor, redis });
  const servers = [
    world.url,
    await stage.server('relay', { vendor }),
    await stage.server('queuedRelay', { redis }),
  ];
  const body = bodyOf('search query why are there two tides');

  const rates = await inTurns(
    3,
    servers.map((url) => () => throughput(url, body, ANSWER, { connections: 256, seconds: 3 })),
    // A gateway and a worker take some thousands of jobs until V8 has compiled their code.
    { warmUps: 5 },
  );
  const latencies = await inTurns(
    5,
    servers.map((url) => () => medianOf(200, async () => (await post(url, body, ANSWER)).ms)),
  );
  const rowOf = (compare, target, name, [ours, relay, queued], unit) => {
    const row = compare(target, name, ours, relay, unit);
    return { ...row, baseline: `${row.baseline} (queued: ${figure(queued)})` };
  };
  return [
    rowOf(atMost, 2.2, '`search query`, one at a time', latencies, 'ms'),
    rowOf(atLeast, 0.85, '`search query`, 256 at a time', rates, 'requests/s'),
  ];
}

export async function firstToken(stage) {
  const vendor = await stage.server('vendor', { delayMs: 20 });
  const world = await stage.world({
    redis: true,
    env: { SYDNEY_BASE_URL: `${vendor}/v1`, SYDNEY_MODEL: 'any' },
  });
  const body = bodyOf('sydney dm good morning', { stream: true });
  const times = await inTurns(
    3,
    [world.url, vendor].map((url) => () => medianOf(30, async () => (await post(url, body, ANSWER)).seenMs)),
  );
  return [atMost(1.5, 'First token of `sydney dm`', ...times, 'ms')];
}
