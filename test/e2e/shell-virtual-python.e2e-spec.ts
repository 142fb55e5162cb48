import { writeFiles } from '@test/support/files';
import { openVirtualSandbox } from '@test/support/virtual-sandbox';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

const sandbox = openVirtualSandbox({ SHELL_MEMORY_MB: '128' });
afterAll(() => sandbox.close());

const python = (code, options) => sandbox.run(`python3 - <<'END'\n${code}\nEND`, options);

/** What each of these expressions raises. */
async function errorsOf(expressions, options) {
  const code = `import os, socket, subprocess
for expression in ${JSON.stringify(expressions)}:
    try: print(eval(expression))
    except Exception as error: print(getattr(error, 'strerror', None) or type(error).__name__)`;
  return (await python(code, options)).stdout.trim().split('\n');
}

it('runs a script file with its arguments, variables, modules and own line numbers', async () => {
  writeFiles(sandbox.path, {
    'lib.py': 'TEXT = """é\n日"""',
    'main.py': 'import lib, os, sys\nprint(lib.TEXT, sys.argv[1], os.environ["A"], end="")\n1 / 0',
  });
  expect(await sandbox.run('A=ü python main.py ñ')).toMatchObject({
    code: 1,
    stdout: 'é\n日 ñ ü',
    stderr: expect.stringMatching(/^Traceback.*\n.*main.py", line 3/),
  });
});

it('runs a file by its path, and has the variables that env sets', async () => {
  writeFiles(sandbox.path, { 'a.py': '#!/usr/bin/env python3\nimport os\nprint(os.environ["A"])' });
  const script = 'export A=1; ./a.py; env A=2 python3 a.py';
  expect(await sandbox.run(script)).toMatchObject({ stdout: '1\n2\n', stderr: '' });
});

it('prints every line before the next command does', async () => {
  const code = 'import sys\nfor n in range(1000): print(n)\nsys.exit("end")';
  const lines = Array.from({ length: 1000 }, (_, n) => `${n}\n`).join('');
  const result = await sandbox.run(`python3 -c '${code}'; echo next`);
  expect(result).toMatchObject({ stdout: `${lines}next\n`, stderr: 'end\n' });
});

it('has the modules that ask how it was built', async () => {
  expect(await python('import sysconfig, zoneinfo; sysconfig.get_paths()')).toMatchObject({
    code: 0,
    stderr: '',
  });
});

it('passes bytes from its input to its output', async () => {
  const bytes = Buffer.from([0, 255, 13, 10, 200]);
  const copy = "python3 -c 'import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())'";
  expect((await sandbox.run(`${copy} | ${copy}`, { stdin: [bytes] })).bytes).toEqual(bytes);
});

it('works on files with the standard library', async () => {
  const code = `import os, shutil, statistics, tempfile, zipfile, xml.etree.ElementTree as xml
with zipfile.ZipFile('a.zip', 'w', zipfile.ZIP_DEFLATED) as archive:
    archive.writestr('é/sheet.xml', '<r><c>4</c><c>6</c></r>')
shutil.unpack_archive('a.zip', '/tmp/a')
shutil.move('/tmp/a', 'b')
os.rename('b', 'c')
print(statistics.mean(int(cell.text) for cell in xml.parse('/workspace/c/é/sheet.xml').getroot()))
shutil.rmtree('c')
with tempfile.TemporaryFile() as file:
    file.write(b'abc'); file.seek(1); print(file.read(), os.path.exists('c'))
with open('big', 'w') as file:
    for _ in range(9000): file.write('x' * 1000)
open('big', 'a').write('end')`;
  expect(await python(code)).toMatchObject({ stdout: "5\nb'bc' False\n", stderr: '' });
  expect(readFileSync(join(sandbox.path, 'big'), 'utf8') === `${'x'.repeat(9_000_000)}end`).toBe(true);
});

it('keeps to the limits on memory and file size', async () => {
  const tooMuch = ['bytearray(128 << 20)', 'open("f", "wb", 0).write(bytes(2000))', 'open("/f", "w")'];
  expect(await errorsOf(tooMuch, { maxFileBytes: 1000 })).toEqual([
    'MemoryError',
    'File too large',
    'Read-only file system',
  ]);
});

it('reaches no hidden file, file of the host, process or socket', async () => {
  writeFiles(sandbox.path, { '.env': 'SECRET=1', '../outside': 'SECRET=2' });
  symlinkSync('../outside', join(sandbox.path, 'link'));
  const reads = ['.env', '../outside', 'link', join(sandbox.path, '../outside')];
  const others = ['subprocess.run("ls")', 'socket.socket()', '__import__("js")', 'os.system("ls") >> 8'];
  const workspace = { path: sandbox.path, isBorrowed: true };
  const errors = await errorsOf([...reads.map((path) => `open("${path}").read()`), ...others], { workspace });
  expect(errors.slice(0, 4).join()).toMatch(/^((Permission denied|No such file or directory),?){4}$/);
  expect(errors.slice(4)).toEqual([
    'emscripten does not support processes.',
    'Not supported',
    'ModuleNotFoundError',
    '127',
  ]);
});

it('shows its output as it runs, and ends with its command', async () => {
  const countThreads = () => (process.platform === 'linux' ? readdirSync('/proc/self/task').length : 0);
  await sandbox.run('true');
  const before = countThreads();
  const stopper = new AbortController();
  const options = { signal: stopper.signal, onOutput: () => stopper.abort() };
  const result = await python('print(end="begun")\nwhile True: pass', options);
  expect([result.code, result.stdout]).toEqual([undefined, 'begun']);
  expect(countThreads()).toBeLessThanOrEqual(before);
});
