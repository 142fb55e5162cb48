import { Redis } from 'ioredis';
import { join } from 'node:path';
import { spawnBuild } from '../support/build';
import { startWorld } from '../support/world';
import { Service } from './service';

/** Shorter than the defaults, so that a long fault turns waiting commands into jobs, and cuts a drain short. */
const SETTINGS = { WORLD_WAIT_SECONDS: '8', WORLD_DRAIN_SECONDS: '3' };
const PLUGIN = join(__dirname, '../fixtures/lab.js');

class RedisService extends Service {
  async empty() {
    const client = new Redis(this.runner.url);
    await client.flushall().finally(() => client.disconnect());
  }
}

/** Two gateways and two workers of the checkout at `root`, with Redis and PostgreSQL. `heal` starts what is not running. */
export async function openStack(root, settings) {
  const env = { ...SETTINGS, ...settings, WORLD_PLUGINS: PLUGIN };
  const world = await startWorld({ team: true, gateways: 0, workers: 0, env });
  const product = (command, ready) =>
    new Service({
      async start() {
        this.child = spawnBuild(root, [command], world);
        [, this.url] = await this.child.waitFor(ready);
      },
    });
  const gateways = [1, 2].map(() => product('serve', /listening on (http:\/\/[\d.]+:\d+)/));
  const services = {
    'gateway 1': gateways[0],
    'gateway 2': gateways[1],
    'worker 1': product('worker', /Worker ready/),
    'worker 2': product('worker', /Worker ready/),
    redis: new RedisService(world.redis),
    postgres: new Service(world.postgres, 'SIGINT'),
  };
  const all = Object.values(services);

  return {
    services,
    /** Those that a load balancer would use. A frozen gateway still takes connections, so it is among them. */
    gatewayUrls: () => gateways.filter(({ isReady }) => isReady).map(({ runner }) => runner.url),
    admin: (method, path, body) => world.admin(method, path, body, gateways[0].runner.url),
    heal: (signal) => Promise.all(all.map((service) => service.ensureRunning(signal))),
    async close() {
      await Promise.all(all.map((service) => service.kill()));
      await world.close();
    },
  };
}
