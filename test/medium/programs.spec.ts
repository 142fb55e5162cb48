import { createKey } from '@test/support/lab-world';
import { useTestOs } from '@test/support/test-os';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';

const start = useTestOs();

/** A command whose script is the test: `open` starts it, and gives the means to run programs in it. */
function scriptPlugin() {
  const waiting = [];
  const run = (_input, context) =>
    new Promise((end) => {
      context.signal.addEventListener('abort', () => end('Stopped.'));
      const program = async (argv, stdin) => {
        const call = {
          argv,
          stdin: stdin && (() => [Buffer.from(typeof stdin === 'function' ? stdin() : stdin)]),
        };
        const { stdout, ...result } = await context.programs.run(call);
        return { ...result, stdout: await text(Readable.from(stdout)) };
      };
      waiting.shift()({ program, context, end: () => end('Ended.') });
    });
  const command = {
    name: 'run',
    summary: 'a script',
    effect: 'write',
    serial: true,
    startsCommands: true,
    run,
  };
  return {
    environment: { name: 'script', summary: 'scripts that a test controls', commands: [command] },
    next: () => new Promise((resolve) => waiting.push(resolve)),
  };
}

async function startScript({ env, rules } = {}) {
  const plugin = scriptPlugin();
  const os = await start({ env, plugins: [plugin.environment] });
  const key = await createKey(os, 'team', rules);
  const started = plugin.next();
  const job = await os.jobOf('jobs start script run', { key });
  return { os, key, job, next: plugin.next, ...(await started) };
}

describe('an OS command as a program', () => {
  it('prints its bare content, and is audited as its agent', async () => {
    const { os, program } = await startScript();
    expect(await program(['lab', 'make', 'tea; "and" $HOME && lab launch'])).toEqual({
      exitCode: 0,
      stdout: 'Done: tea; "and" $HOME && lab launch\n',
      stderr: '',
    });
    const { data } = (await os.admin('GET', '/admin/audit?environment=lab')).body;
    expect(data).toMatchObject([{ key: 'team', action: 'make', status: 'ok' }]);
  });

  it('reads its input only where it lacks text, or has a dash', async () => {
    const { program } = await startScript();
    const unread = jest.fn(() => 'the rest of a loop');
    expect((await program(['lab', 'make'], 'two\nlines\n')).stdout).toBe('Done: two\nlines\n');
    expect((await program(['lab', 'make', 'Sum up:', '-'], 'rain')).stdout).toBe('Done: Sum up:\n\nrain\n');
    expect((await program(['lab', 'make', 'own'], unread)).stdout).toBe('Done: own\n');
    expect((await program(['exo', 'notes'], unread)).exitCode).toBe(0);
    expect(unread).not.toHaveBeenCalled();
    await program(['env', 'set', 'CITY'], 'Oban\n');
    expect((await program(['env', 'list'])).stdout).toBe('CITY=Oban\n');
  });

  it.each([
    ['x'.repeat(100_001), 'over the limit of 100000 characters'],
    [Buffer.from([137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13]), 'binary'],
    ['', 'It needs <text>'],
  ])('refuses input that is no text for it (%#)', async (input, problem) => {
    const { os, program } = await startScript();
    expect(await program(['lab', 'make'], () => input)).toEqual({
      exitCode: 1,
      stdout: '',
      stderr: expect.stringContaining(problem),
    });
    expect(os.lab.started()).toEqual([]);
  });

  it('meets the allow list, the budget and the pause of its key', async () => {
    const rules = { allow: ['script', 'lab make', 'lab look'], budgets: { 'lab look': '1/d' } };
    const { os, program } = await startScript({ rules });
    const denial = (words) => ({ exitCode: 1, stdout: '', stderr: expect.stringContaining(words) });
    expect(await program(['lab', 'launch', 'it'])).toEqual(denial('not allowed to run lab launch'));
    expect((await program(['lab', 'look', 'once'])).exitCode).toBe(0);
    expect(await program(['lab', 'look', 'twice'])).toEqual(denial('used its budget'));
    await os.admin('POST', '/admin/pause');
    expect(await program(['lab', 'make', 'it'])).toEqual(denial('paused'));
    expect(os.lab.started()).toEqual(['once']);
  });

  it('exits with 2 when it is held, and runs once approved, after its script', async () => {
    const { os, program, end } = await startScript({ rules: { approve: ['lab launch'] } });
    const { exitCode, stderr } = await program(['lab', 'launch'], 'from a pipe');
    end();
    await os.idle();
    const [approval] = (await os.admin('GET', '/admin/approvals')).body.data;
    expect([exitCode, approval.command]).toEqual([2, 'lab launch "from a pipe"']);
    expect(stderr).toContain(`job ${approval.id} awaits an operator's approval`);
    await os.admin('POST', `/admin/approvals/${approval.id}/approve`);
    await os.idle();
    expect(os.lab.started()).toEqual(['from a pipe']);
  });

  it('is cancelled with its script, unless it was started as a job', async () => {
    const { os, key, job, program } = await startScript();
    const started = await program(['jobs', 'start', 'lab', 'make', 'hold on']);
    expect(started).toMatchObject({ exitCode: 2, stdout: expect.stringMatching(/^j\w{12}\n$/) });
    const waiting = program(['lab', 'make', 'hold']);
    const [kept, cancelled] = [await os.lab.call('hold on'), await os.lab.call('hold')];
    await os.run(`jobs cancel ${job}`, { key });
    expect((await waiting).exitCode).toBe(1);
    expect([kept.context.signal.aborted, cancelled.context.signal.aborted]).toEqual([false, true]);
  });

  it('is refused past the number that one script may start', async () => {
    const { os, program } = await startScript({ env: { SHELL_MAX_COMMANDS: '3' } });
    const results = await Promise.all([...'abcde'].map((letter) => program(['lab', 'make', letter])));
    expect(results.map(({ exitCode }) => exitCode)).toEqual([0, 0, 0, 1, 1]);
    expect(results[4].stderr).toContain('SHELL_MAX_COMMANDS');
    expect(os.lab.started()).toHaveLength(3);
  });

  it('may be a script, which does not wait for the turn that is held above it, to a depth of three', async () => {
    const { next, ...outermost } = await startScript();
    let script = outermost;
    for (let depth = 1; depth <= 3; depth++) {
      const inner = next();
      void script.program(['script', 'run']);
      script = await inner;
    }
    expect((await script.program(['lab', 'make', 'deep'])).stderr).toContain('nested 3 deep');
  });

  it("counts the commands of a script that it is, as its own script's", async () => {
    const { program, next } = await startScript({ env: { SHELL_MAX_COMMANDS: '21' } });
    const [started, ended] = [next(), program(['script', 'run'])];
    const inner = await started;
    const codes = async (run, count) => {
      const results = await Promise.all(Array.from({ length: count }, () => run(['env', 'list'])));
      return results.filter(({ exitCode }) => exitCode === 0).length;
    };
    expect(await codes(inner.program, 5)).toBe(2);
    inner.end();
    await ended;
    expect(await codes(program, 30)).toBe(18);
  });
});
