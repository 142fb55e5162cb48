import OpenAI from 'openai';

export const AGENT_KEY = 'test-agent-key';
export const ADMIN_KEY = 'test-admin-key';

/** Uses a gateway as agents and operators do. A subclass gives it its `url`. */
export class GatewayDriver {
  client({ key = AGENT_KEY, url = this.url, ...options } = {}) {
    return new OpenAI({ apiKey: key, baseURL: `${url}/v1`, maxRetries: 0, ...options });
  }

  /**
   * Sends a command with the official client, by default in the middle of a conversation, and gives
   * `{screen, status, commands}`; `status` is the last command's. `onText` makes it a stream.
   */
  async run(command, { agent, history, frame, headers, onText, signal, ...clientOptions } = {}) {
    const messages = [
      ...(history ?? [{ role: 'assistant', content: '' }]),
      { role: 'user', content: command },
    ];
    const reply = await this.client(clientOptions).chat.completions.create(
      { model: 'world-interface', messages, stream: Boolean(onText) },
      { signal, headers: { 'X-World-Agent': agent, 'X-World-Frame': frame, ...headers } },
    );
    const { screen, world } = onText
      ? await collect(reply, onText)
      : { screen: textOf(reply), world: reply.world };
    return { screen, commands: world.commands, status: world.commands.at(-1)?.status };
  }

  /** Calls an admin route and gives `{status, body}`. */
  async admin(method, path, body, url = this.url) {
    const response = await fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, body: await (isJson ? response.json() : response.text()) };
  }
}

const textOf = (completion) => completion.choices[0].message.content;

async function collect(stream, onText) {
  let screen = '';
  let world;
  for await (const chunk of stream) {
    const text = chunk.choices[0]?.delta.content ?? '';
    if (text) onText(text, (screen += text));
    world ??= chunk.world;
  }
  return { screen, world };
}
