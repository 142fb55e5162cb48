const { existsSync, readdirSync } = require('node:fs');
const { delimiter, join } = require('node:path');

/** The outside programs that tests use: what they may be called, and their Debian package. */
const TOOLS = {
  redis: { programs: ['redis-server', 'valkey-server'], apt: 'redis-server' },
  postgres: { programs: ['initdb'], apt: 'postgresql' },
  bubblewrap: { programs: ['bwrap'], apt: 'bubblewrap' },
  chromium: { programs: ['chromium', 'chromium-browser', 'google-chrome'], apt: 'chromium' },
};

/** Debian keeps PostgreSQL's server programs off the PATH. */
function searchPath() {
  const postgres = '/usr/lib/postgresql';
  const versions = existsSync(postgres) ? readdirSync(postgres).sort((a, b) => b - a) : [];
  return [...process.env.PATH.split(delimiter), ...versions.map((version) => join(postgres, version, 'bin'))];
}

/** The full path of a tool's program, if it is installed. */
function findTool(name) {
  return TOOLS[name].programs
    .flatMap((program) => searchPath().map((dir) => join(dir, program)))
    .find(existsSync);
}

module.exports = { TOOLS, findTool };
