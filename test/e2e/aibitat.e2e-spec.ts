import { startFakeOpenAi } from '@test/fakes/openai';
import { Child } from '@test/support/child';
import { startHttpServer } from '@test/support/http-server';
import { makeTempDir, removeDir } from '@test/support/temp';
import { ROOT, startWorld } from '@test/support/world';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

let model, dir;

beforeAll(async () => (model = await startFakeOpenAi()));
beforeEach(() => {
  model.reset();
  dir = makeTempDir();
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(ROOT, join(dir, 'node_modules/world-interface'));
});
afterEach(() => removeDir(dir));
afterAll(() => model.close());

const node = (args, env) => new Child(process.execPath, args, { cwd: dir, env: { ...model.env, ...env } });
const program = (source) => node(['--input-type=module', '--eval', source]);
const example = (name, args = [], env) => node([join(ROOT, 'examples', name), ...args], env).exited;
const readJson = (...path) => JSON.parse(readFileSync(join(dir, ...path), 'utf8'));

describe('the package', () => {
  it('gives the same things to import and require, and loads no Nest, Redis or SQL', async () => {
    const { stdout, stderr } = await program(`
      import AIbitat, { AIbitat as Named, APIError, RetryError } from 'world-interface/aibitat';
      import runAgent from 'world-interface/agent';
      import { createRequire } from 'node:module';
      const require = createRequire(process.cwd() + '/');
      const shared = {};
      for (const path of ['agent', 'aibitat', 'aibitat/plugins', 'aibitat/plugins/web-browsing']) {
        const [imported, required] = [await import('world-interface/' + path), require('world-interface/' + path)];
        shared[path] = Object.keys(required).filter((name) => imported[name] === required[name]).sort().join(' ');
      }
      const facts = [AIbitat === Named, new RetryError('Busy') instanceof APIError, runAgent.name === 'runAgent'];
      console.log(JSON.stringify({ shared, facts, loaded: Object.keys(require.cache).join() }));
    `).exited;
    expect(stderr).toBe('');
    const { shared, facts, loaded } = JSON.parse(stdout);
    expect(shared).toEqual({
      agent: 'default runAgent',
      aibitat:
        'AIbitat APIError AnthropicProvider OpenAIProvider PerplexityProvider Provider RetryError default',
      'aibitat/plugins': 'cli experimental_webBrowsing fileHistory worldInterface',
      'aibitat/plugins/web-browsing': 'experimental_webBrowsing',
    });
    expect(facts).toEqual([true, true, true]);
    expect(loaded).toContain('ajv');
    expect(loaded).not.toMatch(/node_modules.(@nestjs|ioredis|bullmq|kysely|@photostructure|pg)\b/);
  });
});

describe('the cli and fileHistory plugins', () => {
  const chat = (config = '', begin = `start({ from: 'me', to: 'bot', content: 'Hello' })`) =>
    program(`
      import { AIbitat } from 'world-interface/aibitat';
      import { cli, fileHistory } from 'world-interface/aibitat/plugins';
      import { readFileSync } from 'node:fs';
      await new AIbitat({ ${config} }).use(cli()).use(fileHistory({ filename: 'kept/chat.json' }))
        .agent('me', { interrupt: 'ALWAYS' }).agent('bot').${begin};
    `);
  const kept = () => readJson('kept/chat.json').map(({ content, state }) => content || state);

  it('retry, take answers, and end on "exit" while stdin is still open', async () => {
    model.reply({ error: 'rate-limit', retryAfter: 0 }, 'One', 'Two', 'Three', 'Four');
    const child = chat();
    child.process.stdin.write('Mine\n\nexit\n');
    const { code, stdout, stderr } = await child.exited;
    expect(code).toBe(0);
    expect(stderr).toContain('Retrying');
    expect(stdout).toContain('bot → me\nFour');
    expect(kept()).toEqual(['Hello', 'One', 'Mine', 'Two', 'Three', 'Four', 'TERMINATE']);
  });

  it('leave a history after Ctrl-C that can be resumed', async () => {
    model.reply('One', 'TERMINATE');
    const child = chat();
    await child.waitFor(/"exit" ends/);
    expect((await child.stop('SIGINT')).code).toBe(130);
    expect(kept()).toEqual(['Hello', 'One', 'interrupt']);

    await chat(`chats: JSON.parse(readFileSync('kept/chat.json'))`, `continue('Back')`).exited;
    expect(kept()).toEqual(['Hello', 'One', 'Back', 'TERMINATE']);
  });

  it('give up on an error that will not pass', async () => {
    model.reply({ error: 'auth' });
    expect(await chat().exited).toMatchObject({ code: 1, stderr: expect.stringContaining('OPENAI_API_KEY') });
    expect(readJson('kept/chat.json').at(-1).state).toBe('error');
  });
});

describe('the examples', () => {
  let world, site, env;

  beforeAll(async () => {
    site = await startHttpServer((_, response) => response.end('Tardigrades have survived in space.'));
    world = await startWorld({ env: { WEB_ALLOW_HOSTS: site.host } });
    env = { WORLD_URL: world.url, WORLD_INTERFACE_KEY: world.env.WORLD_INTERFACE_KEY };
  });
  afterAll(() => Promise.all([world?.close(), site.close()]));

  it('solve a problem in a channel', async () => {
    model.reply('mathematician', 'It is 391.', 'reviewer', 'Correct.', 'client', 'TERMINATE');
    const { code, stdout } = await example('channel.mjs');
    expect(code).toBe(0);
    expect(stdout).toMatch(/mathematician → maths\nIt is 391.*reviewer → maths\nCorrect.*TERMINATE/s);
  });

  it('research through the OS, each agent under its own name', async () => {
    const send = (command) => ({ toolCalls: [{ name: 'world', arguments: { command } }] });
    const echo = ({ messages }) => messages.at(-1).content;
    model.reply('researcher', send(`web open ${site.url}`), echo);
    model.reply('editor', send('exo create_note They survive in space'), 'Kept.\nTERMINATE');
    const { code, stdout } = await example('research-team.mjs', [site.url], env);

    expect(code).toBe(0);
    expect(stdout).toContain('Tardigrades have survived in space.');
    expect((await world.run('exo notes', { agent: 'editor' })).screen).toContain('They survive');
    expect((await world.run('exo notes', { agent: 'researcher' })).screen).not.toContain('They survive');
    expect(readJson('history', readdirSync(join(dir, 'history'))[0])).toHaveLength(3);
  });

  it('use the plain openai client', async () => {
    const { code, stdout } = await example('openai-client.mjs', [], env);
    expect(code).toBe(0);
    expect(stdout).toMatch(/> exo notes ferry\n.*The ferry leaves at nine/s);
  });
});
