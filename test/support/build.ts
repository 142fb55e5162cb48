import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child } from './child';
import { startWorld } from './world';

/** The `world` program of the checkout at `root`, which may be another release's. */
export function binOf(root) {
  return join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin.world);
}

/** Starts that checkout's `world …` with the settings and in the folder of a `startWorld`. */
export function spawnBuild(root, args, { dir, env }) {
  const options = { cwd: dir, env: { PATH: process.env.PATH, ...env } };
  return new Child(process.execPath, [binOf(root), ...args], options);
}

/** Gives `use` a world whose one gateway is that checkout's, and closes it afterwards. */
export async function withGatewayOf(root, options, use) {
  const world = await startWorld({ ...options, gateways: 0 });
  const gateway = spawnBuild(root, ['serve'], world);
  try {
    [, gateway.url] = await gateway.waitFor(/listening on (http:\/\/[\d.]+:\d+)/);
    world.gateways.push(gateway);
    return await use(world);
  } finally {
    await gateway.stop('SIGKILL');
    await world.close();
  }
}
