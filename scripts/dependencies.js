const { existsSync, lstatSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { engines, workspaces } = require('../package.json');
const { ROOT, run, say, step } = require('./run');

function packagesIn(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/** What each purpose needs beyond the product's own dependencies: the development ones of these folders. */
const FOLDERS = { run: [], build: [''], test: ['', ...workspaces] };

/** npm writes its record of node_modules last, so an interrupted install does not count. */
function isInstalled(purpose) {
  const [locked, installed] = ['package-lock.json', 'node_modules/.package-lock.json'].map(packagesIn);
  const tools = FOLDERS[purpose].flatMap((folder) => Object.keys(locked[folder]?.devDependencies ?? {}));
  const isNeeded = ([path, { dev, devOptional, optional, link }]) => {
    if (optional || link || !path.startsWith('node_modules/')) return false;
    if (!dev && !devOptional) return true;
    // The lock file does not say whose indirect dependency a package is, so one that is there has to be up to date.
    return purpose !== 'run' && (path in installed || tools.includes(path.slice('node_modules/'.length)));
  };
  return Object.entries(locked)
    .filter(isNeeded)
    .every(([path, { version }]) => installed[path]?.version === version && existsSync(join(ROOT, path)));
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
  // Two packages declare Node 22 and work on Node 20, which is nothing that a user could act on.
  flags.push('--loglevel=error');
  const [program, ...script] = process.env.npm_execpath?.endsWith('npm-cli.js')
    ? [process.execPath, process.env.npm_execpath]
    : ['npm'];
  const code = await run(program, [...script, ...args, ...flags]);
  if (code !== 0) throw new Error(`"npm ${args[0]}" failed; its own output above says why.`);
}

function requireSupportedNode() {
  const oldest = engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    throw new Error(`World Interface needs Node ${oldest} or later, and this is ${process.versions.node}.`);
  }
}

/** Installs what is missing to `run`, `build` or `test`, whatever NODE_ENV says. */
async function ensureInstalled(purpose) {
  requireSupportedNode();
  if (isInstalled(purpose)) return;
  const [doing, scope] =
    purpose === 'test'
      ? ['Installing dependencies and test tools', []]
      : ['Installing dependencies', ['--workspaces=false']];
  // No dependency needs its install script, and some would look for a compiler.
  await step(doing, () => npm('install', '--include=dev', '--no-save', '--ignore-scripts', ...scope));
}

module.exports = { ensureInstalled };
