const { createHash } = require('node:crypto');
const { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { bin } = require('../package.json');
const { ensureInstalled } = require('./dependencies');
const { ROOT, main, run, step } = require('./run');

const VITE = join(ROOT, 'node_modules/vite/bin/vite.js');
const WORLD = join(ROOT, bin.world);
const STAMP = join(ROOT, 'dist/.sources');

/** They write to different folders of dist, and so run side by side. */
const STEPS = {
  'the server and the command line': ['scripts/compile.js'],
  'the console': [VITE, 'build', 'apps/console', '--logLevel', 'warn'],
  'the bundled packages': ['scripts/bundle.js'],
};
const BUILD_INPUTS = [
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.build.json',
  'scripts/compile.js',
  'scripts/bundle.js',
  'scripts/bundled-packages.js',
];

/** By content, because a checkout or a copy changes file times. */
function hashSources() {
  const sources = ['apps', 'libs']
    .flatMap((dir) => readdirSync(join(ROOT, dir), { recursive: true }).map((file) => join(dir, file)))
    .filter((file) => /\.(?:m?ts|tsx|json|css|html|svg)$/.test(file) && !file.endsWith('.spec.ts'));
  const hash = createHash('sha256');
  for (const file of [...BUILD_INPUTS, ...sources.sort()]) {
    hash.update(`${file}\0${readFileSync(join(ROOT, file), 'utf8')}\0`);
  }
  return hash.digest('hex');
}

function isBuilt() {
  return existsSync(WORLD) && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === hashSources();
}

async function build() {
  const sources = hashSources();
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  const codes = await step(`Building ${new Intl.ListFormat('en-GB').format(Object.keys(STEPS))}`, () =>
    // Under any other NODE_ENV, Vite would bundle React's development build.
    Promise.all(
      Object.values(STEPS).map((args) => run(process.execPath, args, { env: { NODE_ENV: 'production' } })),
    ),
  );
  if (codes.some((code) => code !== 0)) throw new Error('The build failed.');
  writeFileSync(STAMP, sources);
  chmodSync(WORLD, 0o755);
}

/** Installs and builds whatever is missing or stale. The purpose `test` asks for the test tools too. */
async function ensureBuilt(purpose = 'run') {
  const stale = !isBuilt();
  await ensureInstalled(stale && purpose === 'run' ? 'build' : purpose);
  if (stale) await build();
}

module.exports = { VITE, WORLD, build, ensureBuilt, isBuilt };

if (require.main === module) {
  main(async () => {
    if (!existsSync(VITE)) await ensureInstalled('build');
    await build();
  });
}
