import { execFileSync } from 'node:child_process';
import { chownSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Child, freePort } from '../child';
import { serverUser } from '../postgres';
import { makeTempDir, removeDir } from '../temp';
import { findTool } from '../tools';
import { until } from '../until';
import { WORLD_BIN } from '../world';
import { startNameServer } from './name-server';

const postgresProgram = (name) => join(dirname(realpathSync(findTool('postgres'))), name);

/**
 * Runs the services of a compose file as local processes, from their own commands, settings, mounts and health
 * checks. Only what a container would give them is replaced: addresses, ports and paths.
 */
export class LocalStack {
  instances = [];
  #dirs = [];
  #volumes = {};

  constructor({ services }) {
    this.services = services;
  }

  get url() {
    return `http://127.0.0.1:${this.ports[8080]}`;
  }

  async up() {
    const ports = [3000, 5432, 6379, 8080].map(async (port) => [port, await freePort()]);
    this.ports = Object.fromEntries(await Promise.all(ports));
    this.nameServer = await startNameServer((name) => this.named(name).map(({ address }) => address));

    const started = {};
    const start = (name) =>
      (started[name] ??= (async () => {
        const { depends_on = {}, deploy } = this.services[name];
        await Promise.all(Object.keys(depends_on).map(start));
        await Promise.all(Array.from({ length: deploy?.replicas ?? 1 }, () => this.add(name)));
      })());
    await Promise.all(Object.keys(this.services).map(start));
  }

  named(name) {
    return this.instances.filter((instance) => instance.name === name);
  }

  /** Starts one more of a service, as `--scale` does, and waits until its health check passes. */
  async add(name) {
    const { command, environment = {}, healthcheck } = this.services[name];
    // Gateways share a port and differ by address, as containers do.
    const address = name === 'gateway' ? `127.0.0.${2 + this.named(name).length}` : '127.0.0.1';
    const instance = { name, address, root: this.#makeDir() };
    this.instances.push(instance);
    const localize = this.#localizer(instance, { ...this.ports, 3001: await freePort() });

    const cwd = this.#mount(instance, localize);
    const settings = Object.entries(environment).filter(([, value]) => value !== null);
    const PATH = [process.env.PATH, postgresProgram('')].join(':');
    const env = { PATH, ...Object.fromEntries(settings.map(([key, value]) => [key, localize(value)])) };
    const [program, ...args] = command.map(localize);
    const child = (instance.child = this.#launch(program, args, { cwd, env }));

    const [kind, ...test] = healthcheck.test.map(localize);
    const [checker, ...checkArgs] = kind === 'CMD-SHELL' ? ['sh', '-c', ...test] : test;
    await until(async () => {
      const { code } = await new Child(checker, checkArgs, { env }).exited;
      if (code !== 0) throw new Error(`${name} is not healthy:\n${child.output}`);
    }, 90_000);
    return instance;
  }

  async down() {
    // Killing nginx or PostgreSQL outright would leave their own children behind.
    const signals = { proxy: 'SIGTERM', postgres: 'SIGQUIT' };
    await Promise.all(this.instances.map(({ name, child }) => child?.stop(signals[name] ?? 'SIGKILL')));
    this.nameServer?.close();
    this.#dirs.forEach(removeDir);
  }

  #localizer({ address, root }, ports) {
    return (text) =>
      text
        .replace(/@(postgres|redis):/, '@127.0.0.1:')
        .replace(/^0\.0\.0\.0$|127\.0\.0\.1(?=:3000)/, address)
        .replace(/(?<=listen )(?=\d)/, '127.0.0.1:')
        .replace(/\b(3000|3001|5432|6379|8080)\b/g, (port) => ports[port])
        .replace('127.0.0.11', this.nameServer.host)
        .replace(/(?<=^| )\/(app|data|etc|tmp)\b/g, (path) => root + path);
  }

  /** Lays out the service's files under its own root, and gives its working folder. */
  #mount({ name, root }, localize) {
    for (const folder of ['app', 'tmp']) mkdirSync(join(root, folder));
    for (const { type, source, target } of this.services[name].volumes ?? []) {
      const path = join(root, target);
      mkdirSync(dirname(path), { recursive: true });
      if (type === 'volume') symlinkSync((this.#volumes[source] ??= this.#makeDir()), path);
      else if (target.endsWith('.conf')) writeFileSync(path, localize(readFileSync(source, 'utf8')));
      else symlinkSync(source, path);
    }
    return join(root, 'app');
  }

  /** Does what each image's entry point would. */
  #launch(program, args, options) {
    const launchers = {
      world: () => new Child(process.execPath, [WORLD_BIN, ...args], options),
      nginx: () => new Child(findTool('nginx'), args, options),
      'redis-server': () => {
        const place = ['--bind', '127.0.0.1', '--port', `${this.ports[6379]}`, '--dir', this.#volumes.redis];
        return new Child(findTool('redis'), [...args, ...place], options);
      },
      postgres: () => launchPostgres(args, options.env, this.#volumes.postgres, this.ports[5432]),
    };
    return launchers[program]();
  }

  #makeDir() {
    this.#dirs.push(makeTempDir());
    return this.#dirs.at(-1);
  }
}

function launchPostgres(args, { POSTGRES_USER, POSTGRES_PASSWORD, POSTGRES_DB }, volume, port) {
  const options = { ...serverUser(), cwd: volume, stdio: 'pipe' };
  if (options.uid) chownSync(volume, options.uid, options.gid);
  writeFileSync(join(volume, 'password'), POSTGRES_PASSWORD);
  const access = ['-U', POSTGRES_USER, '--pwfile=password', '-A', 'scram-sha-256'];
  execFileSync(
    postgresProgram('initdb'),
    ['-D', 'data', '-E', 'UTF8', '--locale=C', '-N', ...access],
    options,
  );
  const input = `create database ${POSTGRES_DB}\n`;
  execFileSync(postgresProgram('postgres'), ['--single', '-F', '-D', 'data', 'postgres'], {
    ...options,
    input,
  });
  const place = ['-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', '', '-F'];
  return new Child(postgresProgram('postgres'), [...args, ...place], options);
}
