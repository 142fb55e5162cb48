import { Child, freePort } from './child';
import { makeTempDir, removeDir } from './temp';
import { findTool } from './tools';

/** A real Redis on a free loopback port. `stop` and `start` make an outage; `close` is for good. */
export async function startRedis(args = []) {
  const dir = makeTempDir();
  const port = await freePort();
  const redis = {
    url: `redis://127.0.0.1:${port}`,
    async start() {
      const own = ['--port', `${port}`, '--bind', '127.0.0.1', '--dir', dir, '--save', ''];
      redis.child = new Child(findTool('redis'), [...own, ...args]);
      await redis.child.waitFor(/Ready to accept connections/);
    },
    stop: () => redis.child.stop('SIGKILL'),
    async close() {
      await redis.stop();
      removeDir(dir);
    },
  };
  await redis.start();
  return redis;
}
