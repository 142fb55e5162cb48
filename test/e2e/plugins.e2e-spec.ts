import { codeBlocksOf } from '@test/support/docs';
import { writeFiles } from '@test/support/files';
import { sendJson, startHttpServer } from '@test/support/http-server';
import { makeTempDir, removeDir } from '@test/support/temp';
import { describeInBothModes, ROOT, spawnWorld, startWorld } from '@test/support/world';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const WEATHER = join(ROOT, 'examples/plugins/weather.js');
const DOCUMENTED = Object.fromEntries(
  codeBlocksOf('docs/plugins.md', 'js').map((code) => [/plugins\/\S+/.exec(code)[0], code]),
);

const CLASSIC = `
  const axios = require('axios');
  module.exports = class {
    getCommands() { return [{ name: 'sendMail', description: 'Posts a letter' }, { name: 'explode', description: 'Throws' }]; }
    async handleCommand(command, messages) {
      if (command === 'help') return { title: 'Post office', content: 'Open till five' };
      if (command === 'explode') throw new Error('Boom');
      return { title: typeof axios.get, content: JSON.stringify([command, messages.length]) };
    }
  };`;
const FREE_TEXT = `
  module.exports = class {
    getCommands() { return [{ name: '<port>', description: 'The next tide' }, { name: 'subscribe' }]; }
    async handleCommand(command) { return { content: JSON.stringify(command) }; }
  };`;
const LEAKY = `
  const both = () => process.env.CRM_API_KEY + ' and ' + process.env.CRM_LOGIN;
  const fail = () => { throw new Error('Refused ' + both()); };
  module.exports = { name: 'crm', summary: 'tells its secrets', secrets: ['CRM_LOGIN'], commands: [
    { name: 'sync', summary: '', effect: 'write', run: fail },
    { name: 'peek', summary: '', effect: 'read', quick: true, run: () => ({ output: both(), failed: true }) },
    { name: 'check', summary: '', effect: 'read', validate: both, run: fail },
  ] };`;
const MODULE = `
  import axios from 'axios';
  import { CommandError, defineEnvironment } from 'world-interface';
  const command = (name, run) => ({ name, summary: name, effect: 'read', timeoutSeconds: name === 'hang' ? 0.2 : 30, run });
  export default defineEnvironment(await { name: 'modern', summary: 'an ES module', commands: [
    command('client', () => typeof axios.get),
    command('complain', () => { throw new CommandError('Not like that'); }),
    command('hang', () => new Promise(() => {})),
  ] });`;

describeInBothModes('plugins', ({ team }) => {
  let world;
  let service;
  const bare = (command, options) => world.run(command, { frame: 'none', ...options });

  beforeAll(async () => {
    service = await startHttpServer(({ path }, response) => {
      const current = { temp_C: '21', temp_F: '70', weatherDesc: [{ value: 'Sunny' }] };
      sendJson(response, path === '/Atlantis' ? 404 : 200, { current_condition: [current] });
    });
    const files = {
      ...DOCUMENTED,
      '.env': `WEATHER_BASE_URL=${service.url}\nCRM_API_KEY=crm-key-0123456789\nCRM_LOGIN=crm-login-0123456789`,
      'plugins/crm.js': LEAKY,
      'plugins/weather.js': readFileSync(WEATHER, 'utf8'),
      'plugins/tide.js': FREE_TEXT,
      'else where/post.js': CLASSIC,
      'node_modules/@acme/modern/package.json': { type: 'module', exports: { import: './main.js' } },
      'node_modules/@acme/modern/main.js': MODULE,
    };
    const env = { WORLD_PLUGINS: 'plugins, ./else where/post.js, @acme/modern' };
    world = await startWorld({ team, gateways: 1, env, prepare: (dir) => writeFiles(dir, files) });
  });
  afterAll(() => Promise.all([world?.close(), service.close()]));

  it('runs the examples of the docs', async () => {
    const { screen } = await world.run('dice roll --sides 1');
    expect(screen).toContain('You rolled 1.');
    expect(screen).toContain('Signed in as default');
    expect((await bare('shout say hello')).screen).toContain('HELLO');
  });

  it('runs the weather example, with correction', async () => {
    expect(await bare('wether São Paulo/SP --unit F')).toMatchObject({
      screen: expect.stringContaining('São Paulo/SP: Sunny, 70 °F'),
      commands: [{ environment: 'weather', action: 'now', corrected: true, status: 'ok' }],
    });
    expect(service.requests.at(-1).path).toBe('/S%C3%A3o%20Paulo%2FSP');
    expect((await bare('weather now Atlantis')).screen).toContain('No place is called "Atlantis"');
  });

  it('gives a classic adapter its text unparsed, the last 20 messages and axios', async () => {
    const history = Array(30).fill({ role: 'assistant', content: 'Earlier' });
    const { screen } = await bare('post sendMail "To Ada" --by air', { history });
    expect(screen.trim()).toBe(`function\n${JSON.stringify(['sendMail "To Ada" --by air', 20])}`);
    expect((await bare('post sendMial hello')).commands).toEqual([]);
  });

  it('gives text with no action only to a classic adapter that lists such a use', async () => {
    expect((await bare('tide Le Havre --days 2')).screen.trim()).toBe('"Le Havre --days 2"');
    expect((await bare('tide subscribe Brest')).screen.trim()).toBe('"subscribe Brest"');
    for (const line of ['post Ada', 'tide subscrib Brest', 'tide is high today', 'Tide tables look odd.']) {
      expect((await bare(line)).commands).toEqual([]);
    }
  });

  it("shows a classic adapter's own help, or a generated one if that fails", async () => {
    expect((await bare('post help')).screen).toContain('Open till five');
    expect((await bare('post sendMail --help')).screen).toContain('Open till five');
    expect(await bare('shout help')).toMatchObject({
      status: 'ok',
      screen: expect.stringContaining('Say it louder'),
    });
  });

  it("hides a plugin's own secrets in screens, jobs, the audit and logs", async () => {
    for (const action of ['sync', 'peek', 'check']) {
      expect((await world.run(`crm ${action}`)).screen).toContain('[hidden] and [hidden]');
    }
    const { body: audit } = await world.admin('GET', '/admin/audit?action=sync');
    const job = (await world.run(`jobs show ${audit.data[0].job}`)).screen;
    const runner = world.workers[0] ?? world.gateways[0];
    await runner.waitFor(/Refused \[hidden\] and \[hidden\]/);
    expect(job).toContain('Refused [hidden]');
    expect(JSON.stringify([audit, job, runner.output])).not.toContain('0123456789');
  });

  it('loses only the command that throws or never answers', async () => {
    expect(await bare('post explode')).toMatchObject({
      status: 'error',
      screen: expect.stringContaining('Boom'),
    });
    expect((await bare('modern complain')).screen).toContain('Not like that');
    expect((await bare('modern hang')).status).toBe('error');
    expect((await bare('modern client')).screen.trim()).toBe('function');
  });
});

it('keeps the weather example under 40 lines', () => {
  expect(readFileSync(WEATHER, 'utf8').split('\n').length).toBeLessThan(40);
});

it.each([
  ['a syntax error', 'const a = 1;\nconst = 2;', /Unexpected token.*bad\.js:2/],
  ['a name in use', "module.exports = { name: 'exo', summary: '', commands: [] };", /"exo".*already taken/],
])('stops the start for a plugin with %s', async (_fault, code, cause) => {
  const dir = makeTempDir();
  writeFiles(dir, { 'plugins/bad.js': code });
  const { code: exitCode, stderr } = await spawnWorld(['serve'], { PORT: '0' }, dir).exited;
  removeDir(dir);
  expect(exitCode).toBe(1);
  expect(stderr).toContain(join('plugins', 'bad.js'));
  expect(stderr).toMatch(cause);
});
