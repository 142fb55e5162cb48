const { spawnSync } = require('node:child_process');
const { hash } = require('node:crypto');
const { ROOT } = require('./run');
const { findTool } = require('./tools');

/** The Compose project of `npm run test:compose`. Each checkout has its own. */
const TEST_PROJECT = `world-test-${hash('sha1', ROOT).slice(0, 8)}`;

/** What Docker needs to find its engine. Any other variable could change the stack's settings. */
const DOCKER_VARIABLES =
  /^(PATH|HOME|USERPROFILE|SSH_AUTH_SOCK|(DOCKER|BUILDKIT|BUILDX|XDG)_\w+|\w+_PROXY)$/i;

function dockerEnv() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => DOCKER_VARIABLES.test(name)));
}

/** The words that start Compose. Throws unless there is an engine for it. */
function requireCompose() {
  const docker = (...args) => spawnSync('docker', args, { encoding: 'utf8', timeout: 30_000 });
  const engine = docker('version', '--format', '{{.Server.Version}}');
  if (engine.status !== 0) {
    const cause = engine.error?.code === 'ENOENT' ? 'docker is not on the PATH.' : engine.stderr.trim();
    throw new Error(`These tests need a running Docker engine, and none answers. ${cause}`);
  }
  if (docker('compose', 'version').status === 0) return ['docker', 'compose'];
  const standalone = findTool('compose');
  if (!standalone) throw new Error('These tests need "docker compose" or docker-compose, 2.24 or later.');
  return [standalone];
}

module.exports = { TEST_PROJECT, dockerEnv, requireCompose };
