import OpenAI from 'openai';

/** An attempt that has no whole answer after this long has hung. No fault lasts a quarter of it. */
export const HUNG_AFTER_MS = 60_000;

/** A `fetch` that takes the gateways in turns, as a load balancer would. */
export function balanceOver(gatewayUrls) {
  let requests = 0;
  return async (url, init) => {
    const urls = gatewayUrls();
    if (urls.length === 0) throw new Error('No gateway is running.');
    const { pathname, search } = new URL(url);
    return fetch(urls[requests++ % urls.length] + pathname + search, init);
  };
}

/**
 * Sends a message or a task with the official client, which makes its own retries. `onReply` gets the end of each attempt:
 * `{screen, commands}`, or `{error}` with `hung` if it took too long. The last of them is also the result.
 */
export async function send(balancer, { key, agent, timeout, maxRetries }, request, onReply = () => {}) {
  const hang = new AbortController();
  let timer, last;
  const note = (reply) => onReply((last = reply));
  const client = new OpenAI({
    apiKey: key,
    baseURL: 'http://balancer.invalid/v1',
    timeout,
    maxRetries,
    async fetch(url, init) {
      clearTimeout(timer);
      timer = setTimeout(() => hang.abort(), HUNG_AFTER_MS);
      const response = await balancer(url, init).catch((error) => {
        note({ error: `No answer: ${error.cause?.code ?? error.message}` });
        throw error;
      });
      if (!response.ok) note({ error: `HTTP ${response.status}: ${await response.clone().text()}` });
      return response;
    },
  });

  try {
    const options = { signal: hang.signal, headers: { 'X-World-Agent': agent, ...request.headers } };
    note(await (request.isTask ? setTask : chat)(client, request, options));
  } catch (error) {
    const isNoted = error.status || error instanceof OpenAI.APIConnectionError;
    if (hang.signal.aborted) note({ error: `No answer in ${HUNG_AFTER_MS / 1000} s`, hung: true });
    else if (!isNoted) note({ error: `Broken off: ${error.message}` });
  } finally {
    clearTimeout(timer);
  }
  return last;
}

/** Gives the body of a successful answer, and nothing after any failure. */
export async function fetchJson(balancer, key, path, method = 'GET') {
  const init = { method, headers: { authorization: `Bearer ${key}` }, signal: AbortSignal.timeout(5000) };
  try {
    const response = await balancer(`http://balancer.invalid${path}`, init);
    const body = await response.json();
    return response.ok ? body : undefined;
  } catch {
    return undefined;
  }
}

async function chat(client, { content, stream }, options) {
  const messages = [
    { role: 'assistant', content: '' },
    { role: 'user', content },
  ];
  const answer = await client.chat.completions.create(
    { model: 'world-interface', stream, messages },
    options,
  );
  return stream ? collect(answer) : { screen: answer.choices[0].message.content, ...answer.world };
}

/** A task counts as `ok` once it has a run, whose id is `run`. */
async function setTask(client, { content }, options) {
  const task = { model: 'world-agent', input: content, background: true };
  const { id, error, world } = await client.responses.create(task, options);
  if (!id.startsWith('run_')) return { screen: error.message, ...world };
  return { screen: `Started ${id}.`, commands: [{ status: 'ok' }], run: id };
}

async function collect(chunks) {
  let screen = '';
  let world;
  for await (const chunk of chunks) {
    screen += chunk.choices[0]?.delta.content ?? '';
    world ??= chunk.world;
  }
  if (!world) throw new Error('The stream ended before its last chunk.');
  return { screen, ...world };
}
