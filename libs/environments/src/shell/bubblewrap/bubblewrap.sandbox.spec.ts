import { openBubblewrap, printing } from '@test/support/bubblewrap';
import { describeWith } from '@test/support/tools';

describeWith('bubblewrap')('BubblewrapSandbox', () => {
  let sandbox;
  beforeAll(async () => (sandbox = await openBubblewrap()));
  afterAll(() => sandbox.close());

  describe('input', () => {
    it.each([
      ['od -An -tx1', ' 61 00 ff\n'],
      ['[ -p /dev/stdin ] && cat >/dev/null && wc -c /dev/stdin', '0 /dev/stdin\n'],
      ['wait; echo unread', 'unread\n'],
    ])('is a pipe for %s', async (command, stdout) => {
      const stdin = [Buffer.from('a'), Buffer.from([0, 255])];
      expect(await sandbox.run(command, { stdin })).toMatchObject({
        stdout,
        stderr: '',
        leftProcesses: false,
      });
    });

    it('is let go when the script stops reading', async () => {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      function* endless() {
        try {
          for (;;) yield Buffer.from('line\n'.repeat(1000));
        } finally {
          release();
        }
      }
      const result = await sandbox.run('head -1', { stdin: endless() });
      expect(result).toMatchObject({ stdout: 'line\n', stderr: '', code: 0, leftProcesses: false });
      await released;
    });

    it('is streamed, and fails the command if it fails', async () => {
      let onStdout;
      const echoed = new Promise((resolve) => (onStdout = resolve));
      async function* failing() {
        yield Buffer.from('part\n');
        await echoed;
        throw new Error('no more');
      }
      const running = sandbox.run('cat; touch whole', { stdin: failing(), onStdout });
      await expect(running).rejects.toThrow('its input failed: no more');
      expect((await sandbox.run('test -e whole')).code).toBe(1);
    });
  });

  it.each([
    ['sleep 600 &', true],
    ['nohup setsid -f sleep 600 &>/dev/null; exit 3', true],
    ['while :; do :; done & trap - EXIT', true],
    ['sleep 0.01 & wait', false],
    ['sleep 600 & kill -9 $!', false],
    ["sleep 600 & trap 'kill -9 $!' EXIT", false],
    ['exec > >(tee /tmp/log); echo a', false],
    ['seq 9999 | tee >(sort > /tmp/sorted) | head -1; head -1 <(yes)', false],
  ])('after %j, says whether processes were left: %s', async (command, leftProcesses) => {
    expect(await sandbox.run(`cd /tmp; ${command}`)).toMatchObject({ leftProcesses, cwd: '/tmp' });
  });

  it('gives the code of a killed shell, and adds no text', async () => {
    expect(await sandbox.run('kill -9 $$')).toMatchObject({ code: 137, stdout: '', stderr: '' });
  });

  describe('a shared network', () => {
    const SERVE = `perl -MIO::Socket::INET -e '$| = 1;
      $server = IO::Socket::INET->new(LocalAddr => "127.0.0.1:8000", Listen => 5) or die; print "up\\n";
      while ($client = $server->accept) { print $client "hello\\n"; close $client }'`;
    const ask = async (network) => (await sandbox.run('cat < /dev/tcp/127.0.0.1/8000', { network })).stdout;

    it('leads to the servers of commands with the same name, and no others', async () => {
      const server = await sandbox.start(SERVE, { network: 'ada' });
      const answers = [await ask('ada'), await ask('bob'), await ask(undefined), await ask('ada')];
      await server.stop();
      expect([...answers, await ask('ada')]).toEqual(['hello\n', '', '', 'hello\n', '']);
    });

    it('gives no more than a network of its own', async () => {
      const probe =
        'id; grep ^Cap /proc/self/status; cut -d: -f1 /proc/net/dev; ls /proc/$$/fd; unshare -U true';
      const [own, shared] = [await sandbox.run(probe), await sandbox.run(probe, { network: 'ada' })];
      expect(shared).toEqual(own);
    });
  });

  describeWith(
    'git',
    'npm',
    'venv',
  )('under the default limits', () => {
    it.each([
      [
        'git init -q repo && cd repo && git commit -q --allow-empty -m first && git log --format=%an',
        'Agent\n',
      ],
      ['python3 -m venv v && v/bin/pip list --format=freeze | grep -c ^pip=', '1\n'],
      [
        `python3 -c 'import subprocess as s; print(s.run(["exo", "a"], capture_output=True).stdout)'`,
        "b'exo a'\n",
      ],
      [
        'mkdir app && cd app && npm init -y >/dev/null && npm pkg set scripts.a="node -p 1+1" && npm run -s a',
        '2\n',
      ],
    ])('runs %s', async (command, stdout) => {
      const runProgram = async ({ argv }) => printing(argv.join(' '));
      expect(await sandbox.run(command, { runProgram })).toMatchObject({ stdout, stderr: '', code: 0 });
    });

    it('runs WebAssembly in a Node that can', async () => {
      const { stdout } = await sandbox.run(`
        node --disable-wasm-trap-handler -v &>/dev/null || exec echo 65536
        node -p 'new WebAssembly.Memory({ initial: 1 }).buffer.byteLength'`);
      expect(stdout).toBe('65536\n');
    });
  });
});
