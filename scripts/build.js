const { createHash } = require('node:crypto');
const { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { bin } = require('../package.json');
const { ensureInstalled } = require('./dependencies');
const { ROOT, main, run, say } = require('./run');

const NEST = join(ROOT, 'node_modules/@nestjs/cli/bin/nest.js');
const VITE = join(ROOT, 'node_modules/vite/bin/vite.js');
const WORLD = join(ROOT, bin.world);
const STAMP = join(ROOT, 'dist/.sources');

/** By content, because a checkout or a copy changes file times. */
function hashSources() {
  const sources = ['apps', 'libs']
    .flatMap((dir) => readdirSync(join(ROOT, dir), { recursive: true }).map((file) => join(dir, file)))
    .filter((file) => /\.(?:m?ts|tsx|json|css|html|svg)$/.test(file) && !file.endsWith('.spec.ts'));
  const hash = createHash('sha256');
  for (const file of ['nest-cli.json', 'tsconfig.json', 'tsconfig.build.json', ...sources.sort()]) {
    hash.update(`${file}\0${readFileSync(join(ROOT, file), 'utf8')}\0`);
  }
  return hash.digest('hex');
}

function isBuilt() {
  return existsSync(WORLD) && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === hashSources();
}

async function build() {
  say('Building.');
  const sources = hashSources();
  // In this order, because Nest empties dist.
  for (const step of [
    [NEST, 'build'],
    [VITE, 'build', 'apps/console', '--logLevel', 'warn'],
  ]) {
    // Under any other NODE_ENV, Vite would bundle React's development build.
    const code = await run(process.execPath, step, { env: { NODE_ENV: 'production' } });
    if (code !== 0) throw new Error('The build failed.');
  }
  writeFileSync(STAMP, sources);
  chmodSync(WORLD, 0o755);
}

/** Installs and builds whatever is missing or stale. `dev` asks for the test tools too. */
async function ensureBuilt({ dev = false } = {}) {
  const stale = !isBuilt();
  await ensureInstalled({ dev: dev || stale });
  if (stale) await build();
}

module.exports = { NEST, WORLD, build, ensureBuilt, isBuilt };

if (require.main === module) {
  main(async () => {
    if (![NEST, VITE].every(existsSync)) await ensureInstalled({ dev: true });
    await build();
  });
}
