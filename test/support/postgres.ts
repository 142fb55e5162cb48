import { execFileSync } from 'node:child_process';
import { chownSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Child, freePort } from './child';
import { makeTempDir, removeDir } from './temp';
import { findTool } from './tools';

/** PostgreSQL refuses to run as root. */
export function serverUser() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/**
 * A real PostgreSQL on a free loopback port. `stop` and `start` make an outage; `close` is for good.
 * It waits for the disk only if it is `durable`.
 */
export async function startPostgres({ durable = false } = {}) {
  const dir = makeTempDir();
  const port = await freePort();
  const user = serverUser();
  const bin = dirname(realpathSync(findTool('postgres')));
  const run = (program, args) => new Child(join(bin, program), args, { ...user, cwd: dir });
  if (user.uid) chownSync(dir, user.uid, user.gid);

  const init = await run('initdb', [
    '-D',
    dir,
    '-U',
    'world',
    '-A',
    'trust',
    '-E',
    'UTF8',
    '--locale=C',
    '-N',
  ]).exited;
  if (init.code !== 0) throw new Error(init.stderr);

  const postgres = {
    url: `postgres://world@127.0.0.1:${port}/postgres`,
    async start() {
      postgres.child = run('postgres', [
        '-D',
        dir,
        '-p',
        `${port}`,
        '-h',
        '127.0.0.1',
        '-k',
        '',
        '-c',
        `fsync=${durable}`,
      ]);
      await postgres.child.waitFor(/ready to accept connections/);
    },
    stop: () => postgres.child.stop('SIGINT'),
    async close() {
      await postgres.stop();
      removeDir(dir);
    },
  };
  await postgres.start();
  return postgres;
}
