import { readJson } from '@test/support/files';
import { copyProject } from '@test/support/stack/project';
import { removeDir } from '@test/support/temp';
import { describeWith } from '@test/support/tools';
import { Settings } from '@world/config';
import { parse } from 'dotenv';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SECRETS = [
  'WORLD_INTERFACE_KEY',
  'WORLD_ADMIN_KEY',
  'POSTGRES_PASSWORD',
  'REDIS_PASSWORD',
  'SEARXNG_SECRET',
  'BROWSERLESS_SECRET',
];

const project = copyProject();
const envFile = join(project.dir, '.env');
const readEnv = () => readFileSync(envFile, 'utf8');
afterAll(() => removeDir(project.dir));

describe('deploy/init-env.sh', () => {
  it('writes fresh secrets that only their owner can read, and only once', async () => {
    await project.initEnv();
    const written = readEnv();
    expect(parse(written)).toEqual(
      Object.fromEntries(SECRETS.map((name) => [name, expect.stringMatching(/^[\da-f]{48}$/)])),
    );
    expect(new Set(Object.values(parse(written))).size).toBe(SECRETS.length);
    expect(statSync(envFile).mode & 0o077).toBe(0);

    await project.initEnv();
    expect(readEnv()).toBe(written);
  });

  it('keeps what is there, however it was saved, and fills in what is blank', async () => {
    const before =
      '\ufeffWORLD_ADMIN_KEY=mine\r\nexport REDIS_PASSWORD = "also"\r\nPOSTGRES_PASSWORD=""\r\n' +
      '# SEARXNG_SECRET=example\r\nWORLD_INTERFACE_KEY= # to do\r\nPORT=4000';
    writeFileSync(envFile, before);
    await project.initEnv();
    expect(readEnv().slice(0, before.length + 1)).toBe(`${before}\n`);
    const added = Object.keys(parse(readEnv().slice(before.length)));
    expect(added).toEqual([
      'WORLD_INTERFACE_KEY',
      'POSTGRES_PASSWORD',
      'SEARXNG_SECRET',
      'BROWSERLESS_SECRET',
    ]);
  });

  it('refuses a HOST that Docker cannot publish on', async () => {
    writeFileSync(envFile, 'HOST=world.example');
    expect(await project.initEnv()).toMatchObject({ code: 1, stderr: expect.stringContaining('IP address') });
  });

  it('leaves a UTF-16 file alone and says why', async () => {
    writeFileSync(envFile, 'PORT=4000', 'utf16le');
    expect(await project.initEnv()).toMatchObject({ code: 1, stderr: expect.stringContaining('UTF-16') });
    expect(readFileSync(envFile, 'utf16le')).toBe('PORT=4000');
  });
});

describeWith('compose')('docker-compose.yml', () => {
  const writeEnv = (names) =>
    writeFileSync(envFile, names.map((name) => `${name}=value-of-${name}\n`).join(''));
  const namesWhere = (test) => Object.keys(services).filter((name) => test(services[name]));
  const holdersOf = (name) => namesWhere((service) => JSON.stringify(service).includes(`value-of-${name}"`));
  const settings = new Settings({}).names.filter(
    (name) => !['HOST', 'PORT', 'WORLD_MCP_CONFIG'].includes(name),
  );
  let services;

  beforeAll(async () => {
    writeEnv([...SECRETS, ...settings, 'WEATHER_API_KEY']);
    ({ services } = await project.config('--profile', 'searxng', '--profile', 'browserless'));
  });

  it('publishes only the proxy, and only on loopback unless asked', () => {
    expect(namesWhere(({ ports }) => ports)).toEqual(['proxy']);
    expect(services.proxy.ports).toMatchObject([{ host_ip: '127.0.0.1', published: '3000' }]);
  });

  it('gives every service a health check and limits, and lets it scale', () => {
    expect(
      namesWhere((each) => !each.healthcheck || !each.mem_limit || !each.pids_limit || each.container_name),
    ).toEqual([]);
  });

  it('gives each key only to the service that uses it', () => {
    for (const name of ['WORLD_INTERFACE_KEY', 'WORLD_ADMIN_KEY']) {
      expect(holdersOf(name)).toEqual(['gateway']);
    }
    const vendorKeys = [
      ...settings.filter((name) => /_(API_KEY|SECRET|TOKEN)$/.test(name)),
      'WEATHER_API_KEY',
    ];
    expect(new Set(vendorKeys.flatMap(holdersOf))).toEqual(new Set(['worker']));
  });

  it("passes on every one of the product's own settings", () => {
    const own = settings.filter(
      (name) => /^(WORLD_|SHELL_|BROWSER_|LOG_|PREPROCESSOR$)/.test(name) && name !== 'WORLD_URL',
    );
    const given = Object.assign(
      {},
      ...['gateway', 'shell-worker', 'browser-worker'].map((name) => services[name].environment),
    );
    expect(own.filter((name) => !given[name])).toEqual([]);
  });

  it('keeps Browserless away from all but the workers', () => {
    const { networks } = services.browserless;
    const neighbours = namesWhere((each) =>
      Object.keys(each.networks).some((network) => network in networks),
    );
    expect(neighbours).toEqual(['browserless', 'worker']);
  });

  it.each(SECRETS)('has no default for %s, and names it', async (missing) => {
    writeEnv(SECRETS.filter((name) => name !== missing));
    expect(await project.compose('config', '-q')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(missing),
    });
  });

  describe('with nothing but its secrets', () => {
    const servicesWith = async (...files) =>
      (await project.config(...['docker-compose.yml', ...files].flatMap((file) => ['-f', file]))).services;
    let plain;

    beforeAll(async () => {
      writeEnv(SECRETS);
      plain = await servicesWith();
    });

    it("keeps the shell worker unprivileged, filtered and off the outside, and loosens no other but the browser's", () => {
      const { 'shell-worker': shell, ...others } = { ...plain, 'browser-worker': {} };
      expect(JSON.stringify(others)).not.toMatch(/unconfined|seccomp|"target":"shell"/);
      expect(shell).toMatchObject({
        build: { target: 'shell' },
        cap_drop: ['ALL'],
        environment: { SHELL_SANDBOX: 'auto', SHELL_WORKER_ROUTE: 'none' },
        security_opt: expect.arrayContaining(['no-new-privileges:true', 'seccomp=./deploy/seccomp.json']),
      });
      expect(Object.keys(shell.networks)).toEqual(['data']);
    });

    it("gives the browser worker a route, and only what Chromium's sandbox needs", () => {
      expect(plain['browser-worker']).toMatchObject({
        build: { target: 'browser' },
        cap_drop: ['ALL'],
        networks: { data: null, outside: null },
        security_opt: ['no-new-privileges:true', 'seccomp=./deploy/seccomp-browser.json'],
      });
      const [forShell, forBrowser] = ['seccomp.json', 'seccomp-browser.json'].map(
        (name) => readJson(project.dir, `deploy/${name}`).syscalls,
      );
      expect(forBrowser[0].names).toEqual(['chroot', 'clone', 'unshare']);
      expect(forBrowser.slice(2)).toEqual(forShell.slice(2));
    });

    it('asks for no number of open files, which an engine may refuse', () => {
      expect(Object.values(plain).filter(({ ulimits }) => ulimits)).toEqual([]);
    });

    it.each([
      [
        'bubblewrap',
        {
          environment: { SHELL_SANDBOX: 'bubblewrap' },
          security_opt: expect.arrayContaining(['seccomp=unconfined', 'systempaths=unconfined']),
        },
      ],
      ['virtual', { environment: { SHELL_SANDBOX: 'virtual' }, security_opt: ['no-new-privileges:true'] }],
      ['shell-network', { environment: { SHELL_WORKER_ROUTE: 'outside' }, networks: { outside: null } }],
    ])('changes only the shell worker with deploy/%s.yml', async (name, shell) => {
      expect(await servicesWith(`deploy/${name}.yml`)).toMatchObject({ ...plain, 'shell-worker': shell });
    });
  });

  it.each([
    ['', '127.0.0.1', 'http://127.0.0.1:3000'],
    ['HOST=localhost\nPORT=4000', '127.0.0.1', 'http://127.0.0.1:4000'],
    ['HOST=0.0.0.0\nPORT=4000', '0.0.0.0', 'http://127.0.0.1:4000'],
    ['HOST=192.0.2.7', '192.0.2.7', 'http://192.0.2.7:3000'],
    ['HOST=[::1]', '::1', 'http://[::1]:3000'],
    ['PORT=4000\nWORLD_PUBLIC_URL=https://world.example', '127.0.0.1', 'https://world.example'],
  ])('with %j publishes on %s, and links to %s', async (lines, address, link) => {
    writeFileSync(envFile, lines);
    await project.initEnv();
    const { proxy, gateway } = (await project.config()).services;
    expect(proxy.ports).toMatchObject([{ host_ip: address }]);
    const given = Object.entries(gateway.environment).filter(([, value]) => value !== null);
    expect(new Settings(Object.fromEntries(given)).server.linkUrl).toBe(link);
  });
});
