import { join } from 'node:path';
import OpenAI from 'openai';
import { Child } from './child';
import { startPostgres } from './postgres';
import { startRedis } from './redis';
import { makeTempDir, removeDir } from './temp';
import { describeWith } from './tools';

export const ROOT = join(__dirname, '../..');
export const WORLD_BIN = join(ROOT, 'dist/apps/cli/src/main.js');
export const AGENT_KEY = 'test-agent-key';
export const ADMIN_KEY = 'test-admin-key';

/** Starts the built `world` command with these settings and none of the developer's own. */
export function spawnWorld(args, env, cwd) {
  return new Child(process.execPath, [WORLD_BIN, ...args], { cwd, env: { PATH: process.env.PATH, ...env } });
}

/** The built product as real processes, in a temporary folder. */
class World {
  gateways = [];
  workers = [];
  #children = [];
  #requests = 0;

  constructor(dir, env) {
    this.dir = dir;
    this.env = env;
  }

  /** Takes the running gateways in turns, as a load balancer would. */
  get url() {
    const running = this.gateways.filter(({ process }) => !process.killed);
    return running[this.#requests++ % running.length].url;
  }

  async addGateway(env = {}) {
    const gateway = this.#spawn(['serve'], env);
    gateway.url = (await gateway.waitFor(/listening on (http:\/\/[\d.]+:\d+)/))[1];
    this.gateways.push(gateway);
    return gateway;
  }

  async addWorker(args = [], env = {}) {
    const worker = this.#spawn(['worker', ...args], env);
    await worker.waitFor(/Worker ready/);
    this.workers.push(worker);
    return worker;
  }

  /** Starts `world …` against this installation. Await its `exited` for `{code, stdout, stderr}`. */
  cli(args, env = {}) {
    return this.#spawn(args, { WORLD_URL: this.url, ...env });
  }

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

  async close() {
    await Promise.all(this.#children.map((child) => child.stop('SIGKILL')));
    await Promise.all([this.redis?.close(), this.postgres?.close()]);
    removeDir(this.dir);
  }

  #spawn(args, env) {
    const child = spawnWorld(args, { ...this.env, ...env }, this.dir);
    this.#children.push(child);
    return child;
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

/**
 * Embedded by default. `team: true` is two gateways, a worker, Redis and PostgreSQL; each can also be set by itself.
 * `prepare(dir)` may put files in the working folder first.
 */
export async function startWorld({ team = false, env = {}, prepare, ...parts } = {}) {
  const { redis = team, postgres = team, gateways = team ? 2 : 1, workers = redis ? 1 : 0 } = parts;
  const keys = { WORLD_INTERFACE_KEY: AGENT_KEY, WORLD_ADMIN_KEY: ADMIN_KEY };
  const world = new World(makeTempDir(), { PORT: '0', ...keys, ...env });
  try {
    await prepare?.(world.dir);
    [world.redis, world.postgres] = await Promise.all([
      redis ? startRedis() : undefined,
      postgres ? startPostgres() : undefined,
    ]);
    world.env = { REDIS_URL: world.redis?.url, DATABASE_URL: world.postgres?.url, ...world.env };
    await Promise.all([
      ...Array.from({ length: workers }, () => world.addWorker()),
      ...Array.from({ length: gateways }, () => world.addGateway()),
    ]);
    return world;
  } catch (error) {
    await world.close();
    throw error;
  }
}

/** Runs one suite embedded and on the team stack. `suite` gets the options to pass to `startWorld`. */
export function describeInBothModes(name, suite) {
  describe(`${name}, embedded`, () => suite({ team: false }));
  describeWith('redis', 'postgres')(`${name}, on the team stack`, () => suite({ team: true }));
}
