import { AGENT_KEY } from '@test/support/gateway-driver';
import { createKey } from '@test/support/lab-world';
import { clock, useTestOs } from '@test/support/test-os';
import { Store } from '@world/store';

const start = useTestOs();
const AUTHORIZED = { authorization: `Bearer ${AGENT_KEY}` };
const BARE = { frame: 'none' };
const fileOf = async (os, path, options) => {
  await os.run(`file read ${path} | lab look`, options);
  return os.lab.started().at(-1);
};
const blobsOf = (os) => os.app.get(Store).db.selectFrom('blobs').select('id').execute();

describe('a line with a pipe or a redirect', () => {
  it('writes, appends and reads bare content, and is reported as its first command', async () => {
    const os = await start();
    const { commands } = await os.run('lab look "tides" > "a b.txt"');
    expect(commands).toMatchObject([{ environment: 'lab', action: 'look', status: 'ok' }]);
    await os.run('lab look "rain" >> "a b.txt"');
    expect((await os.run('lab make < "a b.txt"', BARE)).screen).toBe('Done: Done: tides\nDone: rain');
  });

  it('passes on more than a screen or a job holds, and keeps none of it', async () => {
    const os = await start();
    const reply = os.run('lab look "hold" > big.txt');
    (await os.lab.call('hold')).end('é'.repeat(300_000));
    expect((await reply).status).toBe('ok');
    expect((await os.run('file list --json', BARE)).screen).toContain('"size":600001');
    await clock.advanceUntil(
      (async () => {
        while ((await blobsOf(os)).length > 0) await new Promise(setImmediate);
      })(),
    );
  });

  it('fails past the size of a file, and writes nothing', async () => {
    const os = await start({ env: { SHELL_FILE_MB: '1' } });
    const reply = os.run('lab look "hold" > big.txt');
    (await os.lab.call('hold')).end('x'.repeat(2 ** 20 + 1));
    expect(await reply).toMatchObject({
      status: 'error',
      screen: expect.stringContaining('1 MB (SHELL_FILE_MB)'),
    });
    expect((await os.run('file read big.txt')).status).toBe('error');
  });

  it('leaves the file as it was when the command fails', async () => {
    const os = await start();
    await os.run('file write a.txt "kept"');
    const reply = os.run('lab look "hold" > a.txt');
    (await os.lab.call('hold')).fail('The site is down.');
    expect((await reply).screen).toMatch(/Error: The site is down\.\nThe rest of the line did not run/);
    expect(await fileOf(os, 'a.txt')).toBe('kept');
  });

  it('hides secrets in what it passes on', async () => {
    const os = await start({ env: { OPENAI_API_KEY: 'sk-0123456789abcdef' } });
    const reply = os.run('lab look "hold" | lab make');
    (await os.lab.call('hold')).end('key sk-0123456789abcdef');
    await reply;
    expect(os.lab.started().at(-1)).toBe('key [hidden]');
  });

  it.each([
    ['lab make "x" > a.txt', 'denied', 'not allowed to run file write'],
    ['lab make < a.txt', 'denied', 'not allowed to run file read'],
    ['lab make "x" | exo create_note', 'denied', 'not allowed to run exo create_note'],
    ['lab make "x" | env list', 'error', 'no place for input'],
    ['lab make "x" | wc -l', 'error', 'shell environment, which is switched off'],
  ])('starts nothing of %s when a stage cannot run', async (line, status, reason) => {
    const os = await start();
    const key = await createKey(os, 'narrow', { allow: ['lab', 'env'] });
    expect(await os.run(line, { key })).toMatchObject({ status, screen: expect.stringContaining(reason) });
    expect(os.lab.started()).toEqual([]);
  });

  it('charges each stage once, and the line itself nothing', async () => {
    const os = await start();
    const key = await createKey(os, 'thrifty', { budgets: { '*': '3/d' } });
    expect((await os.run('lab look "a" | lab make', { key })).status).toBe('ok');
    expect((await os.run('lab look "b" | lab make', { key })).status).toBe('denied');
    expect(os.lab.started()).toEqual(['a', 'Done: a', 'b']);
  });

  it('says what has had its effect when a later stage fails', async () => {
    const os = await start();
    const { status, screen } = await os.run('lab look "a" | lab make > /tmp/a.txt');
    expect([status, screen]).toEqual(['error', expect.stringContaining('Before that, lab make ran,')]);
  });

  it("gives a job's output to a pipe only if all of it was kept", async () => {
    const os = await start();
    await os.run(`file write short.txt "tide"\nfile write long.txt "${'tide '.repeat(2000)}"`);
    const [short, long] = [
      await os.jobOf('jobs start file read short.txt'),
      await os.jobOf('jobs start file read long.txt'),
    ];
    await os.idle();
    expect((await os.run(`jobs wait ${short} | lab make`)).status).toBe('ok');
    expect((await os.run(`jobs show ${long} | lab make`)).screen).toContain('not all of its content');
    expect(os.lab.started()).toEqual([expect.stringContaining('tide')]);
  });

  it('passes nothing on from a job that is held, or that was rejected', async () => {
    const os = await start();
    const key = await createKey(os, 'careful', { approve: ['lab launch'] });
    await os.run('file write a.txt "kept"', { key });
    const job = await os.jobOf('lab launch "a" > a.txt', { key });
    expect((await os.run(`jobs show ${job} > a.txt`, { key })).status).toBe('pending');
    await os.admin('POST', `/admin/approvals/${job}/reject`);
    expect((await os.run(`jobs show ${job} > a.txt`, { key })).screen).toContain('since it ended denied');
    expect(await fileOf(os, 'a.txt', { key })).toBe('kept');
  });

  it('is not reported as done while its last stage is held', async () => {
    const os = await start();
    const key = await createKey(os, 'careful', { approve: ['file write'] });
    const job = await os.jobOf('jobs start lab look "a" > a.txt', { key });
    await os.idle();
    const { screen } = await os.run(`jobs show ${job}`, { key });
    const [, held] = /has ended, pending \(it goes on as job (\w+)\)/.exec(screen);
    expect(screen).toContain(`Job ${held}, pending (awaiting approval): file write a.txt`);
    await os.admin('POST', `/admin/approvals/${held}/approve`);
    await os.idle();
    expect((await os.run(`jobs wait ${job}`, { key })).screen).toContain('Wrote /workspace/a.txt');
  });

  it.each([
    ['UTF-16', Buffer.from('\ufeffGrüße', 'utf16le'), 'Grüße'],
    ['Windows-1252', Buffer.from('Café crème, naïve señor', 'latin1'), 'Café crème, naïve señor'],
    ['a secret', Buffer.from('key sk-0123456789abcdef'), 'key [hidden]'],
  ])('reads a file that holds %s as the screen would', async (_, bytes, text) => {
    const os = await start({ env: { OPENAI_API_KEY: 'sk-0123456789abcdef' } });
    await fetch(`${os.url}/v1/workspace/a`, { method: 'PUT', headers: AUTHORIZED, body: bytes });
    await os.run('lab make < a');
    expect(os.lab.started()).toEqual([text]);
  });

  it('is offered by help, as far as the key may use it', async () => {
    const os = await start();
    const key = await createKey(os, 'narrow', { allow: ['lab'] });
    expect((await os.run('help')).screen).toMatch(/<command> \| <command>, or > <path>$/m);
    expect((await os.run('help', { key })).screen).toMatch(/<command> \| <command>$/m);
  });

  it('holds a last stage with the text that will go out', async () => {
    const os = await start();
    const key = await createKey(os, 'careful', { approve: ['lab launch', 'file write'] });
    const jobs = [
      await os.jobOf('lab look "a" | lab launch', { key }),
      await os.jobOf('lab look "b" > b.txt', { key }),
    ];
    const { data } = (await os.admin('GET', '/admin/approvals')).body;
    expect(jobs.map((job) => data.find(({ id }) => id === job))).toMatchObject([
      { command: 'lab launch "Done: a"' },
      { command: 'file write b.txt', preview: 'It reads 8 bytes of input:\nDone: b\n' },
    ]);
    await os.admin('POST', `/admin/approvals/${jobs[1]}/approve`);
    await os.idle();
    expect(await fileOf(os, 'b.txt', { key })).toBe('Done: b');
  });

  it('stops at an earlier stage that is held, whose content can be taken once it has run', async () => {
    const os = await start();
    const key = await createKey(os, 'careful', { approve: ['lab launch'] });
    const job = await os.jobOf('lab launch "a" | lab make', { key });
    await os.admin('POST', `/admin/approvals/${job}/approve`);
    await os.idle();
    expect(os.lab.started()).toEqual(['a']);
    await os.run(`jobs show ${job} | lab make`, { key });
    expect(os.lab.started()).toEqual(['a', 'Done: a']);
  });

  it('runs once when it is sent again', async () => {
    const os = await start();
    const send = () => os.run('lab look "a" | lab make', { headers: { 'Idempotency-Key': 'one' } });
    await send();
    expect((await send()).commands).toMatchObject([{ status: 'ok', replayed: true }]);
    expect(os.lab.started()).toEqual(['a', 'Done: a']);
  });

  it('goes on after its request, and can be cancelled', async () => {
    const os = await start();
    const slow = os.jobOf('lab look "hold" > late.txt');
    const { end } = await os.lab.call('hold');
    await clock.advance(120_000);
    await slow;
    end('at last');
    await os.idle();
    expect(await fileOf(os, 'late.txt')).toBe('at last');

    const job = await os.jobOf('jobs start lab look "hold again" | lab make');
    const { context } = await os.lab.call('hold again');
    await os.run(`jobs cancel ${job}`);
    await os.idle();
    expect([context.signal.aborted, os.lab.started().at(-1)]).toEqual([true, 'hold again']);
  });

  it('shows the whole line in a dry run, and runs none of it', async () => {
    const os = await start();
    const { screen } = await os.run('lab make "a" > a.txt', { headers: { 'X-World-Dry-Run': 'true' } });
    expect([screen, os.lab.started()]).toEqual([
      expect.stringMatching(/would run lab make "?a"? > a\.txt/),
      [],
    ]);
  });

  it('still reaches the workspace where a plugin has the name file', async () => {
    const own = {
      name: 'file',
      summary: 'claims',
      commands: [{ name: 'claim', summary: 'x', effect: 'read', run: () => 'Filed.' }],
    };
    const os = await start({ plugins: [own] });
    expect((await os.run('file help')).screen).not.toContain('file write');
    expect((await os.run('file claim > a.txt')).status).toBe('ok');
    expect((await os.run('lab make < a.txt', BARE)).screen).toBe('Done: Filed.');
  });
});
