import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Child } from '../child';
import { makeTempDir } from '../temp';
import { findTool } from '../tools';
import { ROOT } from '../world';

/** A copy of the stack's files, so that the developer's own .env and plugins stay out of it. */
export function copyProject() {
  const dir = makeTempDir();
  for (const path of ['docker-compose.yml', 'deploy']) {
    cpSync(join(ROOT, path), join(dir, path), { recursive: true });
  }
  mkdirSync(join(dir, 'plugins'));
  const run = (program, args) =>
    new Child(program, args, { cwd: dir, env: { PATH: process.env.PATH } }).exited;
  const compose = findTool('compose');

  return {
    dir,
    initEnv: () => run('sh', ['deploy/init-env.sh']),
    compose: (...args) => run(compose, args),
    /** The file as Compose understands it, with every variable filled in. */
    async config(...options) {
      const { code, stdout, stderr } = await run(compose, [...options, 'config', '--format', 'json']);
      if (code !== 0) throw new Error(stderr);
      return JSON.parse(stdout);
    },
  };
}
