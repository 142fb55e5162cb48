const { existsSync, lstatSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { engines } = require('../package.json');
const { ROOT, run, say } = require('./run');

function packagesIn(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/** npm writes its record of node_modules last, so an interrupted install does not count. */
function isInstalled({ dev }) {
  const installed = packagesIn('node_modules/.package-lock.json');
  const isPresent = (path, { version }) =>
    path in installed && installed[path].version === version && existsSync(join(ROOT, path));
  return Object.entries(packagesIn('package-lock.json'))
    .filter(([path, locked]) => path && !locked.optional && (dev || !(locked.dev || locked.devOptional)))
    .every(([path, locked]) => isPresent(path, locked));
}

/** As with pnpm, or a folder that several checkouts share. npm would write through the links. */
function isLinked() {
  return ['node_modules', 'node_modules/fastify'].some((path) =>
    lstatSync(join(ROOT, path), { throwIfNoEntry: false })?.isSymbolicLink(),
  );
}

async function npm(...args) {
  if (isLinked()) {
    say(`Skipped "npm ${args[0]}": the packages are links, so something else looks after them.`);
    return;
  }
  // npm hands its own flags down to scripts, and these would change what an install does.
  const flags = ['--global=false', '--dry-run=false', '--json=false', '--no-audit', '--no-fund'];
  const [program, ...script] = process.env.npm_execpath?.endsWith('npm-cli.js')
    ? [process.execPath, process.env.npm_execpath]
    : ['npm'];
  const code = await run(program, [...script, ...args, ...flags], { env: { WORLD_INSTALLING: 'true' } });
  if (code !== 0) throw new Error(`"npm ${args[0]}" failed; its own output above says why.`);
}

function requireSupportedNode() {
  const oldest = engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    throw new Error(`World Interface needs Node ${oldest} or later, and this is ${process.versions.node}.`);
  }
}

/** Installs what is missing. `dev` asks for the build and test tools too, whatever NODE_ENV says. */
async function ensureInstalled({ dev }) {
  requireSupportedNode();
  if (!isInstalled({ dev })) {
    say('Installing dependencies.');
    await npm('install', '--include=dev', '--no-save');
  }
}

module.exports = { ensureInstalled };
