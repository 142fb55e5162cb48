import { openBubblewrap, printing } from '@test/support/bubblewrap';
import { describeWith } from '@test/support/tools';
import { CommandError } from '@world/sdk';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';

const commands = {
  say: ({ argv }) => printing(`${argv.slice(2).join('|')}\n`),
  where: ({ cwd }) => printing(`${cwd}\n`),
  copy: async ({ stdin }) => printing(await buffer(stdin())),
  hold: () => ({ ...printing('out\n'), exitCode: 2, stderr: 'held é\n' }),
  async sip({ stdin }) {
    await stdin()[Symbol.asyncIterator]().next();
    throw new CommandError('Too large.');
  },
};

function signalled() {
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  return Object.assign(promise, { resolve });
}

describeWith('bubblewrap')('OS commands in bubblewrap', () => {
  let sandbox;
  beforeAll(async () => (sandbox = await openBubblewrap()));
  afterAll(() => sandbox.close());
  const run = (command, more = {}, options = {}) =>
    sandbox.run(command, {
      runProgram: async (call) => ({ ...commands, ...more })[call.argv[1]](call),
      ...options,
    });

  it.each([
    [`exo say 'a  b' '' $'é\\n\\\\' '*' -n %s`, 'a  b||é\n\\|*|-n|%s\n'],
    ['world exo say a', 'a\n'],
    ['echo a b | xargs -n1 exo say', 'a\nb\n'],
    ['find /usr -maxdepth 0 -exec exo say {} \\;', '/usr\n'],
    ["env -i /bin/sh -c '/run/bin/world exo say a'; timeout 60 exo say b", 'a\nb\n'],
    ['cd /tmp; exo where; (cd /usr; sh -c "exo where"); env -C /etc exo where', '/tmp\n/usr\n/etc\n'],
    ['exo say a | exo copy | exo copy', 'a\n'],
    ['exo copy; exo copy <<< b', 'b\n'],
    ['seq 2 | while read n; do exo say $n; done', '1\n2\n'],
    [`printf 'a\\0\\1\\177\\377' | exo copy | od -An -tx1`, ' 61 00 01 7f ff\n'],
    [`printf '\\303a\\377\\n\\n' | exo copy | od -An -tx1`, ' c3 61 ff 0a 0a\n'],
    ['for n in {1..60}; do exo say $n & done | sort -un | wc -l', '60\n'],
    [
      'set -Ceuo pipefail; IFS=x; exec 8<<<kept 9>&1; exo say a; cat <&8 >&9; echo "${!-none}" >/dev/null',
      'a\nkept\n',
    ],
    [
      'mkdir /tmp/b; echo "echo mine" > /tmp/b/exo; chmod +x /tmp/b/exo; PATH=/tmp/b:$PATH; exo say a',
      'mine\n',
    ],
  ])('runs %s', async (command, stdout) => {
    expect(await run(command)).toMatchObject({ stdout, stderr: '', code: 0, leftProcesses: false });
  });

  it('passes on stderr and the exit code, and stays out of a trace', async () => {
    const held = { stdout: 'out\n', stderr: 'held é\n', code: 2 };
    expect(await run('set -e; exo hold; echo never')).toMatchObject(held);
    expect(await run('exec exo hold')).toMatchObject(held);
    expect((await run('set -x; exo say a')).stderr).toBe('++ exo say a\n');
  });

  it('leaves the names of programs and of bash alone', async () => {
    const programs = ['env', 'jobs', 'time', 'world'];
    const { stdout } = await run('type -t env jobs time; ls /run/bin; world env say a', {}, { programs });
    expect(stdout).toBe('file\nbuiltin\nkeyword\nworld\na\n');
  });

  it('points from the real `file` to the OS command', async () => {
    expect(await run('file write a.txt hello')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('world file write'),
    });
  });

  it('works in a full workspace', async () => {
    expect((await run('exo say a | exo copy', {}, { maxFileBytes: 0 })).stdout).toBe('a\n');
  });

  it('carries 100 MB each way', async () => {
    const chunks = Array(100).fill(randomBytes(2 ** 20));
    const digest = async (bytes) => {
      const hash = createHash('md5');
      for await (const chunk of bytes) hash.update(chunk);
      return hash.digest('hex');
    };
    const { stdout } = await run('exo get | exo sum', {
      get: () => ({ ...printing(), stdout: chunks }),
      sum: async ({ stdin }) => printing(await digest(stdin())),
    });
    expect(stdout).toBe(await digest(chunks));
  });

  it('lets go of output that is no longer read', async () => {
    const released = signalled();
    function* endless() {
      try {
        for (;;) yield Buffer.from('line\n'.repeat(1000));
      } finally {
        released.resolve();
      }
    }
    const result = await run('exo get | head -1', { get: () => ({ ...printing(), stdout: endless() }) });
    expect(result).toMatchObject({ stdout: 'line\n', stderr: '', code: 0 });
    await released;
  });

  it('fails when the output breaks off, or the input does', async () => {
    function* broken() {
      yield Buffer.alloc(100_000);
      throw new CommandError('It broke off.');
    }
    const get = () => ({ ...printing(), stdout: broken() });
    expect(await run('exo get > /dev/null', { get })).toMatchObject({ code: 1, stderr: 'It broke off.\n' });
    expect(await run('exo copy < /usr')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('to its end'),
    });
  });

  it('answers a command that stops reading its input', async () => {
    expect(await run('yes | exo sip')).toMatchObject({ code: 1, stderr: 'Too large.\n' });
  });

  it.each(['exo wait', 'command exo wait'])('cancels the command of a killed `%s`', async (caller) => {
    const [started, cancelled] = [signalled(), signalled()];
    const { code } = await run(`${caller} & exo started; kill -9 $!; exo cancelled`, {
      async wait({ signal }) {
        started.resolve();
        await once(signal, 'abort');
        cancelled.resolve();
        return printing();
      },
      started: () => started.then(() => printing()),
      cancelled: () => cancelled.then(() => printing()),
    });
    expect(code).toBe(0);
  });

  it('cancels a command with its script', async () => {
    const cancel = new AbortController();
    let aborted;
    const wait = ({ signal }) => {
      aborted = once(signal, 'abort');
      cancel.abort();
      return aborted.then(() => printing());
    };
    await run('exo wait', { wait }, { signal: cancel.signal });
    await aborted;
  });

  it('refuses arguments past the limit, and goes on', async () => {
    expect(await run('exo say "$(yes | head -c 2M)"; exo say $?')).toMatchObject({
      stdout: '1\n',
      stderr: expect.stringContaining('over 1 MB'),
    });
  });

  it('turns callers away past the limit of processes', async () => {
    const small = await openBubblewrap({ SHELL_MAX_PROCESSES: '8' });
    const takeTickets = 'for n in {1..8}; do printf . > /run/world/bell; read -N8 < /run/world/tickets; done';
    const result = await small.run(`${takeTickets}; exo say a`).finally(small.close);
    expect(result).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Too many World Interface commands'),
    });
  });

  it('gives each sandbox a channel of its own, which it cannot change', async () => {
    const other = await sandbox.start('stat -c %i /run/world; sleep 600', { agent: 'bob' });
    const { stdout } = await run('stat -c %i /run/world; rm -f /run/world/bell; ls /run/world');
    await other.stop();
    expect(stdout).toMatch(/^\d+\nbell\ntickets\n$/);
    expect(stdout.startsWith(other.stdout)).toBe(false);
  });
});
