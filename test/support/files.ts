import { mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './world';

/** Writes `{path: text}` under a folder. An object is written as JSON. */
export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(
      join(dir, path),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
}

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Stands in for a slow install: links just these packages from the checkout. */
export function linkPackages(dir, names) {
  for (const name of names) {
    const link = join(dir, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(join(ROOT, 'node_modules', name)), link);
  }
}

/** The environment for an npm of a test's own, without the flags of the npm that runs the tests. */
export function npmEnv(env = {}) {
  const own = Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'));
  return { ...Object.fromEntries(own), npm_config_update_notifier: 'false', ...env };
}
