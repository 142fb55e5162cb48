import { startFakeOpenAi } from '@test/fakes/openai';
import { startFakePerplexity } from '@test/fakes/perplexity';
import { freePort } from '@test/support/child';
import { startHttpServer } from '@test/support/http-server';
import { makeTempDir, removeDir } from '@test/support/temp';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { spawnWorld, startWorld } from '@test/support/world';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const act = (input, tool = 'executeCommand') => JSON.stringify({ step: 'action', tool, input });
const DONE = JSON.stringify({ step: 'output', content: 'Done' });
const stepsOf = (stdout) => stdout.trim().split('\n').map(JSON.parse);
const observed = (stdout) =>
  stepsOf(stdout).flatMap(({ step, content }) => (step === 'observe' ? content : []));
const UNRULY_PLUGIN = `setInterval(() => {}, 1000);
module.exports = class {
  getCommands() { return [{ name: 'now', description: 'The time' }]; }
  handleCommand() { console.log('Asked'); Promise.reject(new Error('Stray')); return 'noon'; }
};`;

let model, dir;

beforeAll(async () => (model = await startFakeOpenAi()));
beforeEach(() => {
  model.reset();
  model.always(DONE);
  dir = makeTempDir();
});
afterEach(() => removeDir(dir));
afterAll(() => model.close());

const agent = (args, env) => spawnWorld(['agent', ...args], { ...model.env, ...env }, dir);
const read = (path) => readFileSync(join(dir, path), 'utf8');

describe('world agent, on a gateway', () => {
  let world, env;

  beforeAll(async () => {
    world = await startWorld();
    env = { WORLD_URL: world.url, WORLD_INTERFACE_KEY: world.env.WORLD_INTERFACE_KEY };
  });
  afterAll(() => world?.close());

  it('uses both tools, prints JSON lines and saves a transcript', async () => {
    model.reply(
      act("cat > 'a b' <<'EOF'\necho '$HOME && help'\nEOF\nchmod +x 'a b'"),
      act('"./a b"'),
      act('echo out; echo err >&2; exit 3'),
      act('exo create_note Remember me', 'world'),
    );
    const { code, stdout } = await agent(
      ['--json', '--agent', 'ada', '--transcript', 'run.json', 'Try', 'it'],
      env,
    ).exited;

    expect(code).toBe(0);
    const [, quoted, failed] = observed(stdout);
    expect(quoted).toContain('$HOME && help');
    for (const part of [/out/, /err/, /exit code:? 3/i]) expect(failed).toMatch(part);
    expect(JSON.parse(read('run.json'))).toMatchObject({
      task: 'Try it',
      output: 'Done',
      steps: stepsOf(stdout),
    });
    expect((await world.run('exo notes', { agent: 'ada' })).screen).toContain('Remember me');
  });

  it('runs on Perplexity, and names the limit that stops it', async () => {
    const perplexity = await startFakePerplexity();
    perplexity.always('{"step":"think","content":"Pondering"}');
    const variables = { ...env, ...perplexity.env, AGENT_PROVIDER: 'perplexity' };
    const { code, stdout, stderr } = await agent(['--max-steps', '2', 'Think'], variables).exited;
    await perplexity.close();
    expect(code).toBe(1);
    expect(stdout).toBe('[think]\nPondering\n\n'.repeat(2));
    expect(stderr).toContain('limit of 2 steps');
  });

  it('starts no OS of its own when the gateway at WORLD_URL is not there', async () => {
    model.reply(act('ls'));
    const { code, stderr } = await agent(['List'], {
      ...env,
      WORLD_URL: `http://127.0.0.1:${await freePort()}`,
    }).exited;
    expect(code).toBe(1);
    expect(stderr).toContain('world serve');
    expect(model.calls).toEqual([]);
  });

  it.each([
    [[' '], {}, 'task is empty'],
    [['--max-steps', 'ten', 'Go'], {}, 'whole number'],
    [['--workspace', __filename, 'Go'], {}, 'not a folder'],
    [['--transcript', '.', 'Go'], {}, 'Cannot write the transcript'],
    [['Go'], { OPENAI_API_KEY: '', OPENAI_BASE_URL: '' }, 'OPENAI_API_KEY'],
  ])('refuses %j before it spends anything', async (args, variables, why) => {
    const result = await agent(args, { ...env, ...variables }).exited;
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(why) });
    expect(model.calls).toEqual([]);
  });
});

describe('world agent, on an OS of its own', () => {
  it("starts beside another server, needs no Redis that has no workers, and bears a plugin's timer, prints and stray errors", async () => {
    mkdirSync(join(dir, 'plugins'));
    writeFileSync(join(dir, 'plugins/clock.js'), UNRULY_PLUGIN);
    model.reply(act('echo $((6 * 7))'), act('clock now', 'world'));
    const other = await startHttpServer((_request, response) => response.end('<p>A site'));
    const { code, stdout, stderr } = await agent(['--json', 'Multiply'], {
      PORT: new URL(other.url).port,
      REDIS_URL: `redis://127.0.0.1:${await freePort()}`,
    }).exited.finally(other.close);
    expect(stderr).toMatch(/OS of its own, on the database in .*\.world/);
    expect(code).toBe(0);
    expect(observed(stdout)).toEqual([expect.stringContaining('42'), expect.stringContaining('noon')]);
    expect(readdirSync(dir)).toEqual(['.world', 'plugins']);
  });

  it('asks before each command in a workspace, and runs none unanswered', async () => {
    model.reply(act('touch yes'), act('touch no'), act('shell run touch no', 'world'), act('touch unasked'));
    const child = agent(['--workspace', '.', 'Touch']);
    child.process.stdin.end('y\nn\n\n');
    const { code, stderr } = await child.exited;
    expect(code).toBe(1);
    expect(stderr).toContain('--yes');
    expect(readdirSync(dir)).toEqual(['yes']);
  });

  it('stops a running command on Ctrl-C, and leaves nothing of its own behind', async () => {
    const temp = join(dir, 'temp');
    mkdirSync(temp);
    model.reply(act('touch started; sleep 600'));
    const args = ['--workspace', 'work', '--yes', '--transcript', 'run.json', 'Sleep'];
    const child = agent(args, { TMPDIR: temp, SHELL_TIMEOUT_SECONDS: '600' });
    await until(() => expect(existsSync(join(dir, 'work/started'))).toBe(true));

    expect(await child.stop('SIGINT')).toMatchObject({
      code: 130,
      stderr: expect.stringMatching(/^.*private.*\nStopped \(aborted\): Interrupted\.\n$/),
    });
    expect(JSON.parse(read('run.json')).stopped.reason).toBe('aborted');
    expect([readdirSync(temp), readdirSync(join(dir, 'work'))]).toEqual([[], ['started']]);
  });
});

function workspaceSuite(sandbox) {
  it("leaves the user's files there, and can neither read nor plant what the product loads", async () => {
    writeFileSync(join(dir, '.env'), 'SERPER_API_KEY=key\nOTHER=hidden-value\n');
    mkdirSync(join(dir, 'data'));
    writeFileSync(join(dir, 'data/keys.json'), 'hidden-value');
    model.reply(
      act('mkdir todo-app && echo "<h1>Todo</h1>" > todo-app/index.html'),
      act('cat .env data/keys.json; grep -r hidden .'),
      act('echo X=1 >> .env; mv .env env; for d in plugins .world; do mkdir -p $d; echo 1 > $d/a.js; done'),
    );
    const env = {
      SHELL_SANDBOX: sandbox,
      WORLD_DATA_DIR: 'data',
      WORLD_URL: `http://127.0.0.1:${await freePort()}`,
    };
    const { code, stdout } = await agent(['--workspace', '.', '--yes', '--json', 'Make an app'], env).exited;

    expect(code).toBe(0);
    expect(read('todo-app/index.html')).toBe('<h1>Todo</h1>\n');
    expect(statSync(join(dir, 'todo-app/index.html')).uid).toBe(process.getuid());
    expect(stdout).not.toContain('hidden-value');
    expect(read('.env')).toBe('SERPER_API_KEY=key\nOTHER=hidden-value\n');
    expect(readdirSync(dir).sort()).toEqual(['.env', 'data', 'todo-app']);
  });
}

describe('--workspace in the virtual sandbox', () => workspaceSuite('virtual'));
describeWith('bubblewrap')('--workspace in bubblewrap', () => workspaceSuite('bubblewrap'));
