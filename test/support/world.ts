import { join } from 'node:path';
import { Child } from './child';
import { ADMIN_KEY, AGENT_KEY, GatewayDriver } from './gateway-driver';
import { startPostgres } from './postgres';
import { startRedis } from './redis';
import { makeTempDir, removeDir } from './temp';
import { describeWith } from './tools';

export const ROOT = join(__dirname, '../..');
export const WORLD_BIN = join(ROOT, 'dist/apps/cli/src/main.js');
export { ADMIN_KEY, AGENT_KEY };

/** Starts the built `world` command with these settings and none of the developer's own. */
export function spawnWorld(args, env, cwd) {
  return new Child(process.execPath, [WORLD_BIN, ...args], { cwd, env: { PATH: process.env.PATH, ...env } });
}

/** The built product as real processes, in a temporary folder. */
class World extends GatewayDriver {
  gateways = [];
  workers = [];
  #children = [];
  #requests = 0;

  constructor(dir, env) {
    super();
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
      postgres ? startPostgres({ durable: parts.durable }) : undefined,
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
