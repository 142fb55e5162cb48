import { contentOf, failure, openFileCommands } from '@test/support/file-commands';
import * as fs from 'node:fs';
import { join } from 'node:path';

const MB = 2 ** 20;

let files;
beforeEach(() => (files = openFileCommands({ SHELL_FILE_MB: '2', SHELL_WORKSPACE_MB: '3' })));
afterEach(() => files.close());

const at = (...names) => join(files.home, ...names);
const textAt = (name) => fs.readFileSync(at(name), 'utf8');
const partialFolder = () => join(files.dataDir, 'workspaces', '.partial');
const write = (path, text, flags, context) => files.run('write', path, { text, ...flags }, context);
const append = (path, text, context) => write(path, text, { append: 'true' }, context);

/** Input that stops after its first half, until `finish` is called. */
function haltingInput(size) {
  let [reached, finish] = [];
  const halfway = new Promise((resolve) => (reached = resolve));
  const finished = new Promise((resolve) => (finish = resolve));
  async function* bytes() {
    yield Buffer.alloc(size / 2, 'a');
    reached();
    await finished;
    yield Buffer.alloc(size / 2, 'b');
  }
  return { stdin: { size, bytes: bytes() }, halfway, finish };
}

describe('file write', () => {
  it('writes the text as it is, and makes the folders', async () => {
    const text = '$HOME \\n é\r\n';
    expect((await write('a/b/c.txt', text)).words).toBe('Wrote /workspace/a/b/c.txt (13 bytes).');
    expect(textAt('a/b/c.txt')).toBe(text);
  });

  it('takes piped bytes or a text, and neither none nor both', async () => {
    await write('in.bin', undefined, {}, { stdin: contentOf([0, 255], 'x') });
    expect([...fs.readFileSync(at('in.bin'))]).toEqual([0, 255, 120]);
    await write('empty', '');
    expect(textAt('empty')).toBe('');
    await expect(write('a')).rejects.toThrow('nothing to write');
    await expect(write('a', 'x', {}, { stdin: contentOf('y') })).rejects.toThrow('both');
  });

  it("keeps a file's mode, but for setuid", async () => {
    await write('run.sh', 'a');
    fs.chmodSync(at('run.sh'), 0o4775);
    await write('run.sh', 'b');
    expect(fs.statSync(at('run.sh')).mode & 0o7777).toBe(0o775);
  });

  it("gives new files and folders to the workspace's owner", async () => {
    await write('a/b', 'x');
    const owners = ['.', 'a', 'a/b'].map((name) => fs.statSync(at(name)).uid);
    expect(owners).toEqual(Array(3).fill(process.getuid() || 65_534));
  });

  it('names what is in the way', async () => {
    await write('a/b', 'x');
    await expect(write('a', 'x')).rejects.toMatchObject(failure('is_folder'));
    await expect(write('a/b/c', 'x')).rejects.toMatchObject(failure('not_folder', '/workspace/a/b is'));
    await expect(write('new/', 'x')).rejects.toMatchObject(failure('invalid_path', "file's name"));
  });

  it('numbers the new file with --keep, also when several come at once', async () => {
    await Promise.all(['a', 'b', 'c'].map((text) => write('in/bill.pdf', text, { keep: 'true' })));
    expect(['bill', 'bill-2', 'bill-3'].map((name) => textAt(`in/${name}.pdf`)).sort()).toEqual([
      'a',
      'b',
      'c',
    ]);
  });

  it('loses none of many appends and edits at once, by whatever name', async () => {
    await write('log', 'start\n');
    fs.symlinkSync('log', at('link'));
    const lines = Array.from({ length: 20 }, (_, index) => `line ${index}`);
    await Promise.all([
      ...lines.map((line, index) => append(index % 2 ? 'log' : 'link', `${line}\n`)),
      files.run('edit', 'log', { old: 'start', new: 'begin' }),
    ]);
    expect(textAt('log').trim().split('\n').sort()).toEqual(['begin', ...lines].sort());
  });

  it('does not append over what the shell has written meanwhile', async () => {
    await write('log', 'a');
    const { stdin, halfway, finish } = haltingInput(2);
    const appending = append('log', undefined, { stdin });
    await halfway;
    fs.appendFileSync(at('log'), 'shell');
    finish();
    await expect(appending).rejects.toMatchObject(failure('changed'));
    expect(textAt('log')).toBe('ashell');
  });

  describe.each([{}, { append: 'true' }])('is whole or absent, with the flags %j', (flags) => {
    beforeEach(() => write('a', 'old'));
    afterEach(() => {
      expect(fs.readdirSync(files.home)).toEqual(['a']);
      expect(textAt('a')).toBe('old');
      expect(fs.readdirSync(partialFolder())).toEqual([]);
    });

    it.each(['a', 'new/b'])('when the write of %s is cancelled while its input stalls', async (path) => {
      const { stdin, halfway } = haltingInput(10);
      const stopper = new AbortController();
      const writing = write(path, undefined, flags, { stdin, signal: stopper.signal });
      await halfway;
      expect(fs.readdirSync(files.home)).toEqual(['a']);
      stopper.abort(new Error('Cancelled'));
      await expect(writing).rejects.toThrow('Cancelled');
    });

    it.each([2, 4])('when 3 bytes come of the %i that were announced', async (size) => {
      const stdin = { ...contentOf('abc'), size };
      await expect(write('a', undefined, flags, { stdin })).rejects.toThrow('announced');
    });
  });

  it('clears away what a crashed worker left, and not what another is writing', async () => {
    fs.mkdirSync(partialFolder());
    const [old, young] = ['old', 'young'].map((name) => join(partialFolder(), `.world-partial-${name}`));
    for (const path of [old, young]) fs.writeFileSync(path, 'half');
    fs.utimesSync(old, 0, 0);
    await files.environment.start();
    expect([old, young].map(fs.existsSync)).toEqual([false, true]);
  });
});

describe('the limits', () => {
  const filler = (megabytes) => 'x'.repeat(megabytes * MB);

  it('hold a file to SHELL_FILE_MB, also by appending', async () => {
    await write('a', filler(2));
    await expect(append('a', 'x')).rejects.toMatchObject(failure('too_large', 'SHELL_FILE_MB'));
    await expect(write('b', `${filler(2)}x`)).rejects.toMatchObject(failure('too_large'));
  });

  it('count a replaced file once, and let a full workspace shrink', async () => {
    await write('a', filler(1.9));
    await write('a', filler(2));
    await expect(write('b', filler(1.1))).rejects.toMatchObject(failure('workspace_full', '3 MB'));
    fs.writeFileSync(at('by-shell'), filler(4));
    await write('a', 'small');
    await files.run('delete', 'by-shell');
    await write('b', filler(2));
  });

  it.each([0, 100])('hold for writes at once, beside %i other files', async (others) => {
    for (let index = 0; index < others; index++) fs.writeFileSync(at(`other-${index}`), '');
    const writes = await Promise.allSettled([1, 2, 3, 4, 5, 6].map((name) => write(`${name}`, filler(1.2))));
    expect(writes.filter(({ status }) => status === 'fulfilled')).toHaveLength(2);
  });

  it('are checked again when the content has arrived', async () => {
    const { stdin, halfway, finish } = haltingInput(2 * MB);
    const writing = write('a', undefined, {}, { stdin });
    await halfway;
    fs.writeFileSync(at('by-shell'), filler(2));
    finish();
    await expect(writing).rejects.toMatchObject(failure('workspace_full'));
  });
});

describe('file delete', () => {
  it('removes a file, an empty folder, or a link but not its target', async () => {
    await write('a/b', 'x');
    fs.symlinkSync('a', at('link'));
    await expect(files.run('delete', 'a')).rejects.toMatchObject(failure('is_folder', 'not empty'));
    for (const path of ['link', 'a/b', 'a']) {
      expect((await files.run('delete', path)).words).toBe(`Deleted /workspace/${path}.`);
    }
    await expect(files.run('delete', 'a')).rejects.toMatchObject(failure('not_found'));
    await expect(files.run('delete', '.')).rejects.toMatchObject(failure('invalid_path', 'itself'));
  });
});
