import autocannon from 'autocannon';
import { Agent, request } from 'node:http';
import { AGENT_KEY } from '../support/world';

const HEADERS = { authorization: `Bearer ${AGENT_KEY}`, 'content-type': 'application/json' };
const PATH = '/v1/chat/completions';
const keptAlive = new Agent({ keepAlive: true, maxFreeSockets: 256 });

/** A command after two earlier turns, whose screens fill the body to about this many bytes. */
export function bodyOf(command, { bytes = 0, ...fields } = {}) {
  const turn = (screen) => [
    { role: 'user', content: 'exo notes' },
    { role: 'assistant', content: screen },
  ];
  const screen = bytes ? 'A line of an earlier screen.\n'.repeat(100) : 'You have no notes.';
  const turns = Array.from({ length: Math.max(2, Math.round(bytes / 3080)) }, () => turn(screen));
  return JSON.stringify({
    model: 'world-interface',
    messages: [...turns.flat(), { role: 'user', content: command }],
    ...fields,
  });
}

/** Gives `{text, ms}`: the time to the end of the reply, or to the first sight of `awaited`. Throws unless that came. */
export function post(url, body, awaited, { agent = keptAlive } = {}) {
  const start = performance.now();
  return new Promise((resolve, reject) => {
    const onResponse = (response) => {
      let text = '';
      let seenMs;
      response.setEncoding('utf8').on('error', reject);
      response.on('data', (piece) => {
        if ((text += piece).includes(awaited)) seenMs ??= performance.now() - start;
      });
      response.on('end', () => {
        if (seenMs === undefined) reject(new Error(`Expected ${awaited} in: ${text.slice(0, 3000)}`));
        else resolve({ text, seenMs, ms: performance.now() - start });
      });
    };
    request(url + PATH, { method: 'POST', headers: HEADERS, agent }, onResponse)
      .on('error', reject)
      .end(body);
  });
}

/** Requests a second. Every reply must hold `expected`. Of several bodies, each connection keeps to one. */
export async function throughput(url, body, expected, { connections, seconds }) {
  const bodies = [body].flat();
  let opened = 0;
  const verifyBody = (reply) => reply.includes(expected);
  const result = await autocannon({
    url: url + PATH,
    method: 'POST',
    headers: HEADERS,
    setupClient: (client) => client.setBody(bodies[opened++ % bodies.length]),
    connections,
    duration: seconds,
    sampleInt: 100,
    verifyBody,
  });
  const { errors, non2xx, mismatches } = result;
  if (errors + non2xx + mismatches > 0) {
    throw new Error(`Bad replies from ${url}: ${JSON.stringify({ errors, non2xx, mismatches })}`);
  }
  return result['2xx'] / result.duration;
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];
}

export const median = (values) => percentile(values, 0.5);

/** The median of `count` measurements, taken one at a time. */
export async function medianOf(count, measure) {
  const values = [];
  while (values.length < count) values.push(await measure());
  return median(values);
}

/** Measures each contender in turn, round after round, and gives their medians. Before those come rounds that only warm up. */
export async function inTurns(rounds, contenders, { warmUps = 1 } = {}) {
  const results = contenders.map(() => []);
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const [index, measure] of contenders.entries()) results[index].push(await measure());
  }
  return results.map((values) => median(values.slice(warmUps)));
}
