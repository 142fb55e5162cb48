import { makeTempDir, removeDir } from '@test/support/temp';
import { parse } from 'dotenv';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadEnvFile, parseRate, Settings } from '.';

describe('.env.example', () => {
  const example = readFileSync(join(__dirname, '../../../.env.example'), 'utf8');
  const shown = parse(example.replace(/^# (?=[A-Z_]+=)/gm, ''));

  it('lists every setting, and nothing else', () => {
    expect(Object.keys(shown).sort()).toEqual([...new Settings({}).names].sort());
  });

  it('shows only values that are the defaults, and changes nothing when copied as it is', () => {
    expect(new Settings(shown)).toEqual(new Settings({}));
    expect(parse(example)).toEqual({});
  });
});

describe('settings', () => {
  it('takes an empty value as unset, and forgives case, spaces and a trailing slash', () => {
    const settings = new Settings({
      PORT: ' ',
      SHELL_SANDBOX: ' Virtual ',
      SEARXNG_URL: 'http://searxng:8080/',
      WORLD_CONCURRENCY: 'search = 20,',
    });
    expect([settings.server.port, settings.shell.sandbox, settings.web.searxngUrl]).toEqual([
      3000,
      'virtual',
      'http://searxng:8080',
    ]);
    expect(settings.jobs.concurrency).toEqual(new Map([['search', 20]]));
  });

  it.each([
    ['PORT', '70000'],
    ['WORLD_WAIT_SECONDS', 'soon'],
    ['REDIS_URL', 'localhost:6379'],
    ['DATABASE_URL', 'mysql://db/world'],
    ['WORLD_RATE_LIMITS', 'search=0/s'],
    ['OPENAI_API_KEY', '“sk-quoted”'],
    ['SYDNEY_PROVIDER', 'bing'],
  ])('refuses %s=%s by name', (name, value) => {
    expect(() => new Settings({ [name]: value })).toThrow(`${name} must be`);
  });

  it.each([
    ['OPENAI_API_KEY', 'sk-key', 'sk-key'],
    ['DATABASE_URL', 'postgres://world:p%40ss@db:5432/world', 'world:p%40ss'],
    ['DATABASE_URL', 'postgres://world:p@ss@db/world', 'world:p@ss'],
    ['REDIS_URL', 'redis://:password@redis:6379', ':password'],
    ['DATABASE_URL', 'postgres://world@db:5432/world', undefined],
    ['SEARXNG_URL', 'http://searxng:8080/@home', undefined],
  ])('finds the secret in %s=%s', (name, value, secret) => {
    expect(new Settings({ [name]: value }).secrets.get(name)).toBe(secret);
  });

  it.each([
    ['5/h', { count: 5, periodMs: 3_600_000 }],
    ['2000 / Day', { count: 2000, periodMs: 86_400_000 }],
    ['100/15m', { count: 100, periodMs: 900_000 }],
    ['5/month', undefined],
    ['5/ms', undefined],
    ['-1/h', undefined],
  ])('reads the rate %s', (text, rate) => {
    expect(parseRate(text)).toEqual(rate);
  });
});

describe('.env', () => {
  const TEXT =
    '# A comment\r\nexport PORT = 4000 # inline\r\nHOST="0.0.0.0"\r\nWORLD_MOTD=\'Olá\'\r\nKEPT=file\r\n';

  it.each([
    ['UTF-8', Buffer.from(TEXT)],
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
    ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ])('is read as %s, below the environment', (_name, bytes) => {
    const dir = makeTempDir();
    const environment = { KEPT: 'environment', HOST: '' };
    writeFileSync(join(dir, '.env'), bytes);
    loadEnvFile(join(dir, '.env'), environment);
    removeDir(dir);
    expect(environment).toEqual({ PORT: '4000', HOST: '0.0.0.0', WORLD_MOTD: 'Olá', KEPT: 'environment' });
  });
});
