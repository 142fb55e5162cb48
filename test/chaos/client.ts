import OpenAI from 'openai';

/** An attempt that has no whole answer after this long has hung. No fault lasts a quarter of it. */
export const HUNG_AFTER_MS = 60_000;

/** A `fetch` that takes the gateways in turns, as a load balancer would. */
export function balanceOver(gatewayUrls) {
  let requests = 0;
  return async (url, init) => {
    const urls = gatewayUrls();
    if (urls.length === 0) throw new Error('No gateway is running.');
    return fetch(urls[requests++ % urls.length] + new URL(url).pathname, init);
  };
}

/**
 * Sends a message with the official client, which makes its own retries. `onReply` gets the end of each attempt:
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

  const { content, stream, headers } = request;
  try {
    const answer = await client.chat.completions.create(
      {
        model: 'world-interface',
        stream,
        messages: [
          { role: 'assistant', content: '' },
          { role: 'user', content },
        ],
      },
      { signal: hang.signal, headers: { 'X-World-Agent': agent, ...headers } },
    );
    note(stream ? await collect(answer) : { screen: answer.choices[0].message.content, ...answer.world });
  } catch (error) {
    const isNoted = error.status || error instanceof OpenAI.APIConnectionError;
    if (hang.signal.aborted) note({ error: `No answer in ${HUNG_AFTER_MS / 1000} s`, hung: true });
    else if (!isNoted) note({ error: `Broken off: ${error.message}` });
  } finally {
    clearTimeout(timer);
  }
  return last;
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
