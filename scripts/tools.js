const { spawnSync } = require('node:child_process');
const { existsSync, readdirSync, realpathSync } = require('node:fs');
const { homedir } = require('node:os');
const { delimiter, join } = require('node:path');

const CONDA_PREFIX = join(__dirname, '../node_modules/.cache/tools');

/** The outside programs that tests use: what they may be called, and their Debian or conda-forge package. */
const TOOLS = {
  redis: { programs: ['redis-server', 'valkey-server'], apt: 'redis-server' },
  postgres: { programs: ['initdb'], apt: 'postgresql' },
  bubblewrap: { programs: ['bwrap'], apt: 'bubblewrap' },
  chromium: { programs: ['chromium', 'chromium-browser', 'google-chrome'], apt: 'chromium' },
  nginx: { programs: ['nginx'], apt: 'nginx' },
  curl: { programs: ['curl'], apt: 'curl' },
  git: { programs: ['git'], apt: 'git', suits: isInSandbox },
  npm: { programs: ['npm'], apt: 'npm', suits: isInSandbox },
  venv: { programs: ['python3'], apt: 'python3-venv', suits: hasVenv },
  openssl: { programs: ['openssl'], apt: 'openssl' },
  ps: { programs: ['ps'], apt: 'procps' },
  // It gives a program a terminal. BSD's takes other arguments.
  script: { programs: ['script'], apt: 'bsdutils', suits: () => process.platform === 'linux' },
  // Debian 12 has only Compose 1, which cannot read today's files.
  compose: { programs: ['docker-compose'], conda: 'docker-compose', suits: isCompose2 },
};

/** Bubblewrap shows only the programs under /usr. */
function isInSandbox(path) {
  return realpathSync(path).startsWith('/usr/');
}

function hasVenv(path) {
  return isInSandbox(path) && spawnSync(path, ['-c', 'import ensurepip']).status === 0;
}

function isCompose2(path) {
  const { status, stdout } = spawnSync(path, ['version', '--short'], { encoding: 'utf8' });
  return status === 0 && !stdout.startsWith('1.');
}

/** The PATH, and where packages put programs that they keep off it. */
function searchPath() {
  const postgres = '/usr/lib/postgresql';
  const versions = existsSync(postgres) ? readdirSync(postgres).sort((a, b) => b - a) : [];
  return [
    ...process.env.PATH.split(delimiter),
    ...versions.map((version) => join(postgres, version, 'bin')),
    '/usr/sbin',
    '/usr/libexec/docker/cli-plugins',
    join(homedir(), '.docker/cli-plugins'),
    join(CONDA_PREFIX, 'bin'),
  ];
}

function findProgram(programs, suits = () => true) {
  return programs
    .flatMap((program) => searchPath().map((dir) => join(dir, program)))
    .find((path) => existsSync(path) && suits(path));
}

/** The full path of a tool's program, if it is installed. */
function findTool(name) {
  return findProgram(TOOLS[name].programs, TOOLS[name].suits);
}

/** The packages of one manager, `apt` or `conda`, whose tools are missing. */
function missingPackages(manager) {
  return Object.entries(TOOLS)
    .filter(([name, tool]) => tool[manager] && !findTool(name))
    .map(([, tool]) => tool[manager]);
}

module.exports = { CONDA_PREFIX, findProgram, findTool, missingPackages };
