import { Child, freePort } from '@test/support/child';
import { ADMIN_KEY, AGENT_KEY, GatewayDriver } from '@test/support/gateway-driver';
import { copyProject } from '@test/support/stack/project';
import { removeDir } from '@test/support/temp';
import { ROOT } from '@test/support/world';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dockerEnv, requireCompose, TEST_PROJECT } from '../../scripts/docker';

/** Two names of the tests' own server, on the `outside` network. Only the first is in SHELL_ALLOW_HOSTS. */
export const SITE = 'site.test:8000';
export const UNLISTED_SITE = 'unlisted.test:8000';

const IMAGES = process.env.TEST_IMAGES ?? TEST_PROJECT;

/** The compose stack on a Docker engine, from a copy of its files. `npm run test:compose` removes it afterwards. */
export class DockerStack extends GatewayDriver {
  #project = copyProject();
  #command = requireCompose();
  #overrides = [];

  get dir() {
    return this.#project.dir;
  }

  async start() {
    const port = await freePort();
    this.url = `http://127.0.0.1:${port}`;
    this.write('.env', [
      'HOST=localhost',
      `PORT=${port}`,
      `WORLD_INTERFACE_KEY=${AGENT_KEY}`,
      `WORLD_ADMIN_KEY=${ADMIN_KEY}`,
      `WEB_ALLOW_HOSTS=${SITE},${UNLISTED_SITE}`,
      `SHELL_ALLOW_HOSTS=${SITE}`,
    ]);
    await this.#project.initEnv();
    this.write('test.yml', [JSON.stringify({ services: testServices() })]);
    if (!process.env.TEST_IMAGES) await this.compose('build');
    await this.up();
  }

  /** Brings the stack to what its file says, with these override files. */
  async up(...overrides) {
    this.#overrides = overrides;
    await this.compose('up', '--detach', '--wait', '--no-build');
  }

  /** Gives what Compose printed, and throws if it failed. */
  async compose(...args) {
    const { code, stdout, stderr } = await this.#spawn(args).exited;
    if (code !== 0) throw new Error(`compose ${args.join(' ')} failed:\n${stdout}${stderr}`);
    return stdout;
  }

  /** A row as `world doctor` gives it in one of the services. */
  async doctor(service, row = 'shell sandbox') {
    const { stdout } = await this.#spawn(['exec', '-T', service, 'world', 'doctor', '--json']).exited;
    return JSON.parse(stdout).data.find(({ subject }) => subject === row);
  }

  workspace(agent, path, options = {}) {
    const headers = { authorization: `Bearer ${AGENT_KEY}`, 'x-world-agent': agent };
    return fetch(`${this.url}/v1/workspace/${path}`, { headers, ...options });
  }

  write(name, lines) {
    writeFileSync(join(this.dir, name), lines.join('\n'));
  }

  close() {
    removeDir(this.dir);
  }

  #spawn(args) {
    const [program, ...words] = this.#command;
    const files = ['docker-compose.yml', 'test.yml', ...this.#overrides].flatMap((file) => ['-f', file]);
    const options = { cwd: this.dir, env: dockerEnv(), stdio: ['ignore', 'pipe', 'pipe'] };
    return new Child(program, [...words, '-p', TEST_PROJECT, ...files, ...args], options);
  }
}

function testServices() {
  const built = (name) => [name, { image: `${IMAGES}-${name}`, build: { context: ROOT } }];
  return {
    ...Object.fromEntries(['gateway', 'worker', 'shell-worker', 'browser-worker'].map(built)),
    site: {
      image: `${IMAGES}-shell-worker`,
      pull_policy: 'never',
      init: true,
      command: ['python3', '-c', readFileSync(join(__dirname, 'site.py'), 'utf8')],
      networks: { outside: { aliases: [SITE, UNLISTED_SITE].map((host) => host.split(':')[0]) } },
      healthcheck: { test: ['CMD', 'curl', '-fs', 'http://127.0.0.1:8000/hello.txt'], interval: '5s' },
    },
  };
}
