import { startHttpServer } from '@test/support/http-server';
import { openVirtualSandbox } from '@test/support/virtual-sandbox';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const BINARY = Buffer.from(Array.from({ length: 256 }, (_, index) => 255 - index));

const sandbox = openVirtualSandbox({ SHELL_CONCURRENCY: '1' });
afterAll(() => sandbox.close());

/** More than the sandbox holds. */
function flood() {
  const source = { isClosed: false };
  source[Symbol.iterator] = function* () {
    try {
      for (const chunk = Buffer.alloc(2 ** 24); ;) yield chunk;
    } finally {
      source.isClosed = true;
    }
  };
  return source;
}

describe("a script's input", () => {
  it('arrives exactly', async () => {
    expect((await sandbox.run('cat', { stdin: [BINARY] })).bytes).toEqual(BINARY);
    expect((await sandbox.run('grep é | wc -m', { stdin: [Buffer.from('é日\nx\n')] })).stdout).toBe('3\n');
  });

  it('may have more lines than just-bash would count', async () => {
    const stdin = [Buffer.from('6\n'.repeat(110_000))];
    const script = "cat > n; grep -c '6$' n; awk '{s += $1} END {print s}' n; jq -s length n";
    expect((await sandbox.run(script, { stdin })).stdout).toBe('110000\n660000\n110000\n');
  });

  it('fails past 64 MB, and is not cut', async () => {
    const result = await sandbox.run('wc -c', { stdin: flood() });
    expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('over 64 MB') });
  });
});

describe('OS commands', () => {
  /** `cat` gives its input back, `binary` gives bytes, and any other command its words. */
  async function runProgram({ argv, stdin }) {
    const stdout =
      argv[1] === 'cat' ? stdin() : [argv[1] === 'binary' ? BINARY : Buffer.from(`${argv.join('|')}\n`)];
    return { exitCode: 0, stdout, stderr: '' };
  }
  const run = (script, options) => sandbox.run(script, { runProgram, programs: ['exo', 'date'], ...options });

  it.each([
    ['exo add "é 日" ""; world date x; date -d @0 +%Y', 'exo|add|é 日|\ndate|x\n1970\n'],
    ['exo add "$(echo é | exo cat)" > f; cat f', 'exo|add|é\n'],
    ['printf "é\\n日\\n" > f; while read l; do exo add "ü$l"; done < f', 'exo|add|üé\nexo|add|ü日\n'],
    ['echo é | while read -r l; do echo "$l" | exo cat; done', 'é\n'],
    ['seq 2 | while read l; do exo cat < /dev/null; echo $l; done', '1\n2\n'],
    ['echo a é | xargs -n1 exo add; echo a é | xargs -I{} exo add {}', 'exo|add|a\nexo|add|é\nexo|add|a é\n'],
    ["touch é; find . -name é -exec exo add {} \\; ; bash -c 'exo add é'", 'exo|add|./é\nexo|add|é\n'],
  ])('run in %s', async (script, stdout) => expect(await run(script)).toMatchObject({ stdout, stderr: '' }));

  it('pass bytes through pipes into files', async () => {
    await run('world exo binary | exo cat > b.png');
    expect(readFileSync(join(sandbox.path, 'b.png'))).toEqual(BINARY);
  });

  it('get the folder, and give stderr and the exit code', async () => {
    const held = async ({ cwd }) => ({ exitCode: 2, stdout: [], stderr: `held in ${cwd}\n` });
    const result = await run('mkdir ü; cd ü; exo add', { runProgram: held });
    expect(result).toMatchObject({ code: 2, stderr: 'held in /workspace/ü\n' });
  });

  it('fail on more output than the sandbox holds, and close it', async () => {
    const stdout = flood();
    const result = await run('exo all', { runProgram: async () => ({ exitCode: 0, stdout, stderr: '' }) });
    expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('over 64 MB') });
    expect(stdout.isClosed).toBe(true);
  });

  it('are cancelled with their script, and by timeout', async () => {
    const stopper = new AbortController();
    const ended = [];
    async function hang({ argv, signal }) {
      const aborted = once(signal, 'abort');
      if (argv[1] === 'second') stopper.abort();
      await aborted;
      ended.push(argv[1]);
      return { exitCode: 1, stdout: [], stderr: '' };
    }
    await run('timeout 0.5 exo first; exo second', { runProgram: hang, signal: stopper.signal });
    expect(ended).toEqual(['first', 'second']);
  });

  it('can start scripts of their own, whatever the concurrency', async () => {
    async function nest({ argv: [, depth] }) {
      const { bytes } = await run(depth > 0 ? `exo ${depth - 1}` : 'echo deep', { runProgram: nest });
      return { exitCode: 0, stdout: [bytes], stderr: '' };
    }
    expect((await run('exo 2', { runProgram: nest })).stdout).toBe('deep\n');
  });
});

it.each([
  ['sleep 100 &', true],
  ['if true; then sleep 100 & fi; echo wait', true],
  ['true & wait; true &', true],
  ['true & wait', false],
  ['true && echo "&"', false],
])('tells whether %s leaves a process', async (script, leftProcesses) => {
  expect(await sandbox.run(script)).toMatchObject({ leftProcesses });
});

it.each([
  'timeout -k 5 60 printenv A',
  'echo A | xargs printenv',
  'echo A | xargs -I{} -- printenv {}',
  'find . -maxdepth 0 -exec printenv A \\;',
])('passes exported variables on in %s', async (command) => {
  expect((await sandbox.run(`export A='é 1'; ${command}`)).stdout).toBe('é 1\n');
});

describe('a redirect', () => {
  it.each(['echo a > plain/x', 'echo a 2>> plain/x', '{ echo a; } &> "plain/$USER"'])(
    'fails only its own command in %s',
    async (command) => {
      const result = await sandbox.run(`touch plain; ${command}; echo $?`);
      expect(result).toMatchObject({ stdout: '1\n', stderr: expect.stringContaining('bash: plain/') });
    },
  );

  it.each([
    ['{ echo a; cd /tmp; echo b >&2; } > both 2>&1; cat ~/both', 'a\nb\n'],
    ['out=/dev/stdout; echo a > $out; echo b', 'a\nb\n'],
  ])('arrives in %s', async (script, stdout) => expect(await sandbox.run(script)).toMatchObject({ stdout }));
});

describe('curl with SHELL_ALLOW_HOSTS', () => {
  let listed, other, limited, byName;
  beforeAll(async () => {
    other = await startHttpServer((_, response) => response.end());
    listed = await startHttpServer(({ query: { to }, body }, response) =>
      to ? response.writeHead(307, { location: to }).end() : response.end(body),
    );
    byName = listed.host.replace('127.0.0.1', 'localhost');
    const privateName = other.host.replace('127.0.0.1', 'localhost');
    limited = openVirtualSandbox({
      SHELL_ALLOW_HOSTS: `${listed.host},${byName},${privateName}`,
      WEB_ALLOW_HOSTS: `${listed.host},${byName},${other.host}`,
    });
  });
  afterAll(() => Promise.all([listed.close(), other.close(), limited.close()]));

  it('follows a redirect between listed hosts, with exact bytes and without the login', async () => {
    const script = `cat > f; curl -sL -u a:b --data-binary @f '${listed.url}/?to=http://${byName}/'`;
    expect((await limited.run(script, { stdin: [BINARY] })).bytes).toEqual(BINARY);
    expect(listed.requests.map(({ headers }) => headers.authorization)).toEqual(['Basic YTpi', undefined]);
  });

  it('refuses any other host, also after a redirect, and a listed name with a private address', async () => {
    for (const url of [other.url, `${listed.url}/?to=${other.url}`]) {
      const { code, stderr } = await limited.run(`curl -sL '${url}'`);
      expect([code, stderr]).toEqual([7, expect.stringMatching(`${other.host} .*SHELL_ALLOW_HOSTS`)]);
    }
    const { stderr } = await limited.run(`curl -s ${other.url.replace('127.0.0.1', 'localhost')}`);
    expect(stderr).toMatch(/localhost.*private/);
    expect(other.requests).toEqual([]);
  });
});
