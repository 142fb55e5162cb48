import { Child, freePort } from '@test/support/child';
import { writeFiles } from '@test/support/files';
import { startHttpServer } from '@test/support/http-server';
import { describeWith, findTool } from '@test/support/tools';
import { until } from '@test/support/until';
import { startWorld, WORLD_BIN } from '@test/support/world';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const PLUGIN = `module.exports = {
  name: 'probe',
  summary: 'Shows what arrives',
  commands: [
    { name: 'past', summary: 'The history', effect: 'read', history: 'messages',
      run: (input, { history }) => 'Earlier: ' + history.filter(({ role }) => role === 'user').map(({ content }) => content) },
    { name: 'noise', summary: 'Steers a terminal', effect: 'read', run: () => 'a\\u202eb\\x1b[2Jc' },
    { name: 'slow', summary: 'Waits', effect: 'read', async run(input, { write, signal }) {
      write('Begun.\\n');
      return (await fetch(process.env.SLOW_URL, { signal })).text();
    } },
  ],
};`;

let world, slow;
const waiting = [];
const cli = (...args) => world.cli(args).exited;

function pipe(input, ...args) {
  const child = world.cli(args);
  child.process.stdin.end(input);
  return child.exited;
}

beforeAll(async () => {
  slow = await startHttpServer((_request, response) => waiting.push(response));
  const prepare = (dir) => writeFiles(dir, { 'plugins/probe.js': PLUGIN });
  world = await startWorld({ prepare, env: { SLOW_URL: slow.url, WORLD_MOTD: 'Mind the tide' } });
});
afterAll(() => Promise.all([world.close(), slow.close()]));

describe('world run', () => {
  it('prints the screen, with the opening widgets only on help', async () => {
    const [help, notes] = await Promise.all([cli('run', 'help'), cli('run', 'exo notes')]);
    expect(help).toMatchObject({ code: 0, stdout: expect.stringContaining('Mind the tide') });
    expect(notes).toMatchObject({ code: 0, stdout: expect.not.stringContaining('Mind the tide') });
  });

  it('exits 1 for a failure or no command at all, and 2 for pending', async () => {
    const results = await Promise.all(
      ['shell run false', 'What a lovely day it is.', 'jobs start shell run true'].map((line) =>
        cli('run', line),
      ),
    );
    expect(results.map(({ code }) => code)).toEqual([1, 1, 2]);
  });

  it('takes unquoted words, whose flags belong to the command', async () => {
    const { stdout } = await cli(
      'run',
      '--dry-run',
      '--json',
      'shell',
      'run',
      'grep',
      '-a',
      '--help',
      'two words',
    );
    expect(JSON.parse(stdout).commands).toMatchObject([
      { text: "grep -a --help 'two words'", status: 'planned' },
    ]);
  });

  it('reads the command from standard input, and keeps agents apart', async () => {
    await pipe('exo create_note "one\ntwo"\n', 'run', '--agent', 'zoë');
    const [own, other] = await Promise.all([
      cli('run', 'exo notes', '--agent', 'zoë'),
      cli('run', 'exo notes'),
    ]);
    expect(own.stdout).toMatch(/one\s+two/);
    expect(other.stdout).not.toContain('two');
  });

  it('prints output as it comes', async () => {
    const run = world.cli(['run', '--no-frame', 'probe slow']);
    await run.waitFor(/Begun/);
    await until(() => waiting.pop().end('Done.'));
    expect((await run.exited).stdout).toMatch(/^Begun\.\s+Done\.\n$/);
  });

  it.each([
    [
      'no gateway',
      async () => ({ WORLD_URL: `http://127.0.0.1:${await freePort()}` }),
      /No gateway.*world serve/,
    ],
    ['a wrong key', () => ({ WORLD_INTERFACE_KEY: 'wrong' }), /refused the key.*WORLD_INTERFACE_KEY/],
    ['no key', () => ({ WORLD_INTERFACE_KEY: '', WORLD_URL: `${world.url}/v1/` }), /Set WORLD_INTERFACE_KEY/],
  ])('says what to do about %s', async (_name, env, advice) => {
    const result = await world.cli(['run', 'help'], await env()).exited;
    expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(advice) });
  });
});

describe('world, with piped input', () => {
  it('runs the lines as one conversation, up to exit', async () => {
    const script =
      '\ufeffenv list\r\n\r\n# a comment\r\nshell run cat <<EOF\r\n$((6 * 7))x\r\nEOF\r\nprobe past\r\nexit\r\nhelp me';
    const { code, stdout } = await pipe(script);
    expect(stdout.match(/Mind the tide/g)).toHaveLength(1);
    expect(stdout).toMatch(/42x.*Earlier: \W?env list,shell run cat/s);
    expect(code).toBe(0);
  });
});

describeWith('script')('world, on a terminal', () => {
  let terminal;

  /** Presses keys, and waits for what they should bring up. */
  async function press(keys, expected) {
    terminal.stdout = '';
    terminal.process.stdin.write(keys);
    await terminal.waitFor(expected);
  }

  beforeAll(async () => {
    writeFiles(world.dir, { '.world_history': 'exo notes yesterday\n' });
    const env = { ...world.env, WORLD_URL: world.url, HOME: world.dir, TERM: 'xterm' };
    const command = `stty cols 100; exec '${process.execPath}' '${WORLD_BIN}' --agent pilot`;
    terminal = new Child(findTool('script'), ['-qfec', command, '/dev/null'], {
      cwd: world.dir,
      env: { ...env, PATH: process.env.PATH },
    });
    await terminal.waitFor(/pilot> /);
  });
  afterAll(() => terminal.stop('SIGKILL'));

  it('recalls an earlier terminal, and clears the line at Ctrl-C', async () => {
    await press('\x1b[A', /exo notes yesterday/);
    await press('\x03', /\^C.*pilot> /s);
  });

  it('completes with Tab, and lets no output steer the terminal', async () => {
    await press('probe no\t', /noise /);
    await press('\r', /World Interface.*pilot> /s);
    expect(terminal.stdout).not.toContain('\u202e');
    expect(terminal.stdout).not.toContain('\x1b[2J');
  });

  it('sends pasted lines as one command', async () => {
    await press('\x1b[200~shell run n=6\recho $((n * 7))x\x1b[201~\r', /42x.*pilot> /s);
  });

  it('cancels a command at Ctrl-C, and goes on', async () => {
    await Promise.all([slow.nextRequest(), press('probe slow\r', /Begun/)]);
    const cancelled = once(waiting.pop(), 'close');
    await press('\x03', /Interrupted.*pilot> /s);
    await cancelled;
  });

  it('leaves at Ctrl-D, with its history kept', async () => {
    terminal.process.stdin.write('\x04');
    expect((await terminal.exited).code).toBe(0);
    expect(readFileSync(join(world.dir, '.world_history'), 'utf8')).toMatch(
      /yesterday\nprobe noise.*probe slow\n$/s,
    );
  });
});

describe("the operators' commands", () => {
  let key;
  const statusOf = async (command) => (await world.run(command, { key })).status;

  it('create a key with limits, change it and list it', async () => {
    const limits = ['--allow', 'exo *', '--allow', 'env *', '--approve', 'env set', '--budget', 'exo *=50/h'];
    key = (await cli('keys', 'create', 'crew', ...limits)).stdout.trim();
    expect(await statusOf('shell run true')).toBe('denied');

    await cli('keys', 'change', 'crew', '--clear', 'allow');
    expect((await cli('keys')).stdout).toMatch(/^crew +active +\* +env set +exo \*=50\/h +\d+ KB$/m);
  });

  it('pause and resume it', async () => {
    await cli('pause', 'crew');
    await until(async () => expect(await statusOf('exo create_note hello')).toBe('denied'));
    await cli('resume', 'crew');
    await until(async () => expect(await statusOf('exo create_note hello')).toBe('ok'));
  });

  it('cap what a key spends, pause it hard, and show its usage', async () => {
    await cli('keys', 'create', 'thrifty', '--spend', 'usd=0.50/d', '--spend', 'tokens=9000/h');
    await cli('pause', 'thrifty', '--hard');
    expect((await cli('keys')).stdout).toMatch(/^thrifty +paused \(hard\) .* usd=0.50\/d, tokens=9000\/h$/m);
    await cli('keys', 'change', 'thrifty', '--clear', 'spend');
    expect((await cli('keys')).stdout).not.toContain('SPEND');
    const { stdout } = await cli('usage', '--key', 'thrifty', '--since', '7d');
    expect(stdout).toMatch(/^DAY +KEY +AGENT +MODEL .*\nTotal +0 +0 +0 +0.0000\n$/);
  });

  it('show held commands with nothing hidden, and approve or reject them', async () => {
    await statusOf('env set KEPT "a\u202eb\\nforged  key crew"');
    await statusOf('env set DROPPED no');
    const { stdout } = await cli('approvals');
    expect(stdout).toContain('a\\u202eb');
    expect(stdout).not.toMatch(/^forged/m);

    const idOf = (name) => new RegExp(`^(\\S+) .*\\n  \\| env set ${name}`, 'm').exec(stdout)[1];
    await Promise.all([
      cli('approvals', 'approve', idOf('KEPT')),
      cli('approvals', 'reject', idOf('DROPPED'), 'not', 'now'),
    ]);
    const variables = async () => (await world.run('env list', { key, frame: 'none' })).screen;
    await until(async () => expect(await variables()).toContain('KEPT'));
    expect(await variables()).not.toContain('DROPPED');
  });

  it('say so when an approved command may no longer run', async () => {
    const [{ job }] = (await world.run('env set LATE yes', { key })).commands;
    await world.admin('PATCH', '/admin/keys/crew', { allow: ['exo *', 'shell *'] });
    expect(await cli('approvals', 'approve', job)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('will not run'),
    });
  });

  it('filter and follow the audit trail', async () => {
    const audit = world.cli([
      'audit',
      '--key',
      'crew',
      '--environment',
      'shell',
      '--since',
      '1h',
      '--follow',
      '--json',
    ]);
    await audit.waitFor(/denied/);
    await world.run('shell run echo not mine');
    await statusOf('shell run echo mine');
    await audit.waitFor(/echo mine.*\n/);
    const rows = (await audit.stop()).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rows.map(({ typed }) => typed)).toEqual(['shell run true', 'shell run echo mine']);
    expect((await cli('audit', '--key', 'crew', '-n', '1')).stdout).toMatch(
      /^TIME.*\n.* crew .* ok .*echo mine\n$/,
    );
  });

  it('rotate and revoke it', async () => {
    key = (await cli('keys', 'rotate', 'crew')).stdout.trim();
    await until(async () => expect((await world.run('exo notes', { key })).screen).toContain('hello'));
    await cli('keys', 'revoke', 'crew');
    await until(() => expect(statusOf('help')).rejects.toMatchObject({ status: 401 }));
  });

  it("pass on the gateway's refusals", async () => {
    const { code, stderr } = await cli('keys', 'rotate', 'nobody');
    expect([code, stderr]).toEqual([1, expect.stringContaining('nobody')]);
  });
});
