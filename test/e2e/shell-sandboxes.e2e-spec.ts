import { startHttpServer } from '@test/support/http-server';
import { describeInEachSandbox, openShell } from '@test/support/shell';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const AWKWARD = `it's "$HOME" \`id\`\n$(exit 9) é`;

describeInEachSandbox('a shell command', (SHELL_SANDBOX) => {
  let shell;
  beforeAll(async () => {
    const env = { SHELL_SANDBOX, SHELL_FILE_MB: '1', SHELL_WORKSPACE_MB: '2' };
    shell = await openShell(env, { variables: { AWKWARD } });
  });
  afterAll(() => shell.close());

  it.each([
    ['echo hello', 'hello\n'],
    ['echo oops > /dev/stderr', '[stderr]\noops\n'],
    ['sleep 600 & echo ok', 'ok\n'],
    ['{ sleep 0.01; echo late; } & wait', 'late\n'],
    ['cat; echo gone > /dev/null; cat /dev/null', ''],
    ["cat <<'END'\n  $kept\nEND", '  $kept\n'],
    ['echo é 日本 > /tmp/t; while read line; do echo "$line"; done < /tmp/t', 'é 日本\n'],
    ['ls /nowhere 2>&1 | wc -l', '1\n'],
    ['exec > /tmp/log; echo quiet', ''],
    ['printenv AWKWARD', `${AWKWARD}\n`],
  ])('runs %j', async (command, printed) => {
    expect(await shell.run(command)).toMatchObject({ printed, exitCode: 0, failed: false });
  });

  it('keeps labels, line ends and the exit code out of the content', async () => {
    const result = await shell.run('printf unfinished >&2; exit 3');
    expect(result).toMatchObject({
      printed: '[stderr]\nunfinished\n',
      content: 'unfinished',
      exitCode: 3,
      failed: true,
    });
  });

  it('takes a command that is too long for an argument list', async () => {
    expect((await shell.run(`echo ${'日'.repeat(90_000)} | wc -c`)).printed).toBe('270001\n');
  });

  it('describes binary output, and cuts long output', async () => {
    expect((await shell.run('echo text | gzip')).printed).toMatch(/^\[\d+ bytes of binary stdout/);
    expect((await shell.run('seq 1 2000000')).printed).toMatch(/^1\n2\n[^]+ omitted[^]+\n2000000\n$/);
  });

  it('counts alike to the screen, a pipe and a file', async () => {
    const { printed } = await shell.run(
      'seq 2; seq 5 -3 -2; seq 3 1; seq -s, 2; seq 3 | wc -l; seq 7 8 > /tmp/n; tac /tmp/n; echo $(seq 2)',
    );
    expect(printed.split('\n')).toEqual(['1', '2', '5', '2', '-1', '1,2', '3', '8', '7', '1 2', '']);
  });

  it('remembers cd however the command ends, until the folder is gone', async () => {
    const run = async (command) => (await shell.run(command, { agent: 'walker' })).printed;
    await run(`mkdir -p "it's é/b" && cd "it's é" && exit 1`);
    expect(await run('pwd; set -e; cd b; false')).toBe("/workspace/it's é\n");
    expect(await run('pwd; (cd /); rmdir ../b')).toBe("/workspace/it's é/b\n");
    expect(await run('pwd')).toContain('is gone');
    expect(await run('pwd')).toBe('/workspace\n');
  });

  it('shows no host file, setting or other workspace, even through a link', async () => {
    const canary = join(shell.dir, 'canary');
    writeFileSync(canary, 'CANARY');
    await shell.run('echo CANARY > mine', { agent: 'other' });
    await shell.run('true');
    symlinkSync(canary, join(shell.folderOf('ada'), 'link'));
    const { printed } = await shell.run(
      `cat ${canary} link ../other/mine ${shell.folderOf('other')}/mine; env; cat /proc/*/environ; echo x > link`,
    );
    expect(printed).not.toMatch(/CANARY|JEST_WORKER_ID/);
    expect(readFileSync(canary, 'utf8')).toBe('CANARY');
  });

  it('makes files that belong to the owner of the workspace, who is not root', async () => {
    await shell.run('mkdir -p a/b; echo x > a/b/c; cp -r a d', { agent: 'maker' });
    const owners = ['', 'a', 'a/b/c', 'd/b/c'].map(
      (path) => statSync(join(shell.folderOf('maker'), path)).uid,
    );
    expect(owners).toEqual(Array(4).fill(process.getuid() || 65_534));
  });

  it('caps a file', async () => {
    const { printed, failed } = await shell.run('seq 1 200000 > big', { agent: 'big' });
    expect([printed, failed]).toEqual([expect.stringMatching(/too large/i), true]);
  });

  it('lets a full workspace be emptied, but not filled further', async () => {
    const run = (command) => shell.run(command, { agent: 'hoarder' });
    expect(await run('seq 1 130000 > a; cp a b; cp a c')).toMatchObject({
      notice: expect.stringContaining('is full'),
      failed: true,
    });
    expect((await run('echo more >> a')).printed).toMatch(/too large/i);
    expect(await run('rm b c')).toMatchObject({ notice: '', failed: false });
    expect((await run('echo more >> a')).failed).toBe(false);
  });

  it('stops a command that fills the workspace and runs on', async () => {
    const { notice } = await shell.run('seq 1 130000 > a; cp a b; cp a c; sleep 600', { agent: 'filler' });
    expect(notice).toContain('Stopped at the size limit');
  });

  it('streams, and stops when it is cancelled', async () => {
    const cancel = new AbortController();
    const running = shell.run('for i in 1 2; do echo $i; sleep 600; done', {
      signal: cancel.signal,
      onText: (printed) => cancel.abort(new Error(`saw ${printed}`)),
    });
    await expect(running).rejects.toThrow('saw 1\n');
  });

  it('keeps the output so far at the time limit', async () => {
    const brief = await openShell({ SHELL_SANDBOX, SHELL_TIMEOUT_SECONDS: '2' });
    // The start of a thread counts too, and may be slow on a busy machine.
    await until(async () => expect((await brief.run('true')).failed).toBe(false));
    const result = await brief.run('echo begun; sleep 600').finally(brief.close);
    expect(result).toMatchObject({
      printed: 'begun\n',
      notice: expect.stringMatching(/^Timed out after/),
      failed: true,
    });
  });

  it('reaches a server only with SHELL_NETWORK=on', async () => {
    const server = await startHttpServer((_, response) => response.end());
    const online = await openShell({ SHELL_SANDBOX, SHELL_NETWORK: 'on' });
    const request =
      SHELL_SANDBOX === 'virtual'
        ? `curl -s ${server.url}`
        : `exec 3<>/dev/tcp/${server.host.replace(':', '/')} && printf 'GET / HTTP/1.0\\r\\n\\r\\n' >&3 && cat <&3`;
    const results = [await shell.run(request), await online.run(request)];
    await Promise.all([online.close(), server.close()]);
    expect(results.map(({ failed }) => failed)).toEqual([true, false]);
    expect(server.requests).toHaveLength(1);
  });
});

describeWith('bubblewrap')('bubblewrap', () => {
  let shell;
  beforeAll(async () => {
    const variables = {
      LD_PRELOAD: '/workspace/none.so',
      BASH_ENV: '/workspace/rc',
      PATH: '/workspace:/usr/bin',
    };
    const env = { SHELL_SANDBOX: 'bubblewrap', SHELL_MEMORY_MB: '64', SHELL_MAX_PROCESSES: '16' };
    shell = await openShell(env, { variables });
  });
  afterAll(() => shell.close());
  const run = (command, options) => shell.run(`unset LD_PRELOAD BASH_ENV; ${command}`, options);

  it('sets variables for the command, and for no program before it', async () => {
    await run('echo "echo sourced" > rc');
    expect((await shell.run('echo $LD_PRELOAD $PATH')).printed).toBe(
      '/workspace/none.so /workspace:/usr/bin\n',
    );
    const launchers = await run('cat /proc/{1,$$}/{environ,cmdline} | tr "\\0" " "');
    expect(launchers.printed).toContain('bwrap');
    expect(launchers.printed).not.toContain('none.so');
  });

  it('caps memory', async () => {
    expect((await run('head -c 200M /dev/zero | tail -n 1 | wc -c')).printed).toContain('memory exhausted');
  });

  it("caps each command's processes apart from the others'", async () => {
    const cancel = new AbortController();
    let crowded;
    await new Promise((resolve) => {
      const onText = (printed) => printed.includes('Resource temporarily unavailable') && resolve();
      crowded = run('for i in {1..40}; do sleep 600 & done; wait', { signal: cancel.signal, onText });
    });
    expect((await run('echo room | cat | cat', { agent: 'neighbour' })).printed).toBe('room\n');
    cancel.abort(new Error('enough'));
    await expect(crowded).rejects.toThrow('enough');
  });

  it('leaves only the workspace and /tmp writable, and gives no way to mount', async () => {
    const { printed } = await run('for d in / /usr /etc /dev /run /tmp .; do [ -w $d ] && echo $d; done');
    expect(printed).toBe('/tmp\n.\n');
    expect((await run('unshare --user true')).failed).toBe(true);
  });

  it('remembers cd past a trap of the command', async () => {
    await run('trap "echo bye" EXIT; mkdir sub; cd sub', { agent: 'trapper' });
    expect((await run('pwd', { agent: 'trapper' })).printed).toBe('/workspace/sub\n');
  });

  it('lets an agent back into a workspace that it locked', async () => {
    await run('chmod 000 /workspace', { agent: 'locker' });
    await run('touch back', { agent: 'locker' });
    expect(existsSync(join(shell.folderOf('locker'), 'back'))).toBe(true);
  });
});
