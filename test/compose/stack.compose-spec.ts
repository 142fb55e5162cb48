import { until } from '@test/support/until';
import { hash, randomBytes } from 'node:crypto';
import { DockerStack, SITE, UNLISTED_SITE } from './docker-stack';

const CHART = `import openpyxl
from matplotlib import pyplot
months, rain = zip(*openpyxl.load_workbook("rain.xlsx").active.iter_rows(min_row=2, values_only=True))
pyplot.bar(months, rain)
pyplot.savefig("rain.png")
print("mean", sum(rain) / len(rain))`;

const stack = new DockerStack();
beforeAll(() => stack.start(), 3_600_000);
afterAll(() => stack.close());

/** Gives the screen of a command that must succeed. */
async function ok(agent, command) {
  const { status, screen } = await stack.run(command, { agent, frame: 'none' });
  if (status !== 'ok') throw new Error(`"${command}" was ${status}:\n${screen}`);
  return screen;
}

/** Starts a background job, and gives its id. */
async function startJob(agent, script) {
  const { commands } = await stack.run(`shell run --background ${script}`, { agent });
  return commands.at(-1).job;
}

const bytesOf = async (response) => Buffer.from(await (await response).arrayBuffer());
const helpSays = (pattern) => until(async () => expect(await ok('reader', 'shell help')).toMatch(pattern));
const logOfShell = () => stack.compose('logs', 'shell-worker');

describe('the stack as it comes', () => {
  it('runs real programs in bubblewrap, with no capabilities and under seccomp', async () => {
    await helpSays(/Sandbox: bubblewrap/);
    expect(await stack.doctor('gateway')).toMatchObject({ detail: expect.stringContaining('bubblewrap.') });
    const script =
      'python3 -m venv v && v/bin/pip -V && git init -q r && node -p "[6*7]" | jq -e ".[0] == 42"';
    await ok('coder', `shell run ${script}`);
    const status = await stack.compose('exec', '-T', 'shell-worker', 'cat', '/proc/self/status');
    expect(status).toMatch(/^Uid:\s+1000\s.*^CapBnd:\s+0+$.*^NoNewPrivs:\s+1$.*^Seccomp:\s+2$/ms);
  });

  it('runs pages in a Chromium that has its sandbox, for the browser and for web open', async () => {
    for (const environment of ['web', 'browser']) {
      expect(await ok('surfer', `${environment} open http://${SITE}/app.html`)).toContain(
        'drawn by a script',
      );
    }
    expect(await stack.doctor('browser-worker', 'browser')).toMatchObject({
      detail: expect.stringContaining('in its sandbox'),
    });
    const script = 'cat $(grep -l "type=[r]enderer" /proc/[0-9]*/cmdline | sed s/cmdline/status/)';
    const status = await stack.compose('exec', '-T', 'browser-worker', 'sh', '-c', script);
    // A renderer has process namespaces of its own, and Chromium's filter on top of Docker's.
    expect(status).toMatch(/^NSpid:(\s+\d+){2,}$.*^CapEff:\s+0+$.*^Seccomp_filters:\s+[2-9]/ms);
  });

  it('downloads a spreadsheet, works out a figure, draws a chart and hands it over', async () => {
    await ok('analyst', `web download http://${SITE}/rain.xlsx`);
    await ok('analyst', `file write chart.py <<'EOF'\n${CHART}\nEOF`);
    expect(await ok('analyst', 'shell run python3 chart.py')).toContain('mean 144.0');

    const [link] = /http:\/\/\S+\w/.exec(await ok('analyst', 'file share rain.png'));
    expect(new URL(link).origin).toBe(stack.url);
    const chart = await bytesOf(fetch(link));
    expect(chart.toString('latin1', 1, 4)).toBe('PNG');
    expect((await bytesOf(stack.workspace('analyst', 'rain.png'))).equals(chart)).toBe(true);
  });

  it('pipes and redirects whole content from one worker to another', async () => {
    expect(await ok('plumber', `web open http://${SITE}/rain.csv | grep -c ',6$'`)).toMatch(/^2000$/m);
    await ok('plumber', `web open http://${SITE}/rain.csv > rain.csv`);
    expect(await ok('plumber', 'shell run tail -n 1 rain.csv')).toContain('19999,9');
  });

  it('runs OS commands in a script', async () => {
    const notes = 'for port in Oban Mallaig; do exo create_note "ferry from $port"; done';
    expect(
      await ok('scribe', `shell run ${notes}; world web open http://${SITE}/hello.txt | tr a-z A-Z`),
    ).toContain('HELLO FROM OUTSIDE');
    expect(await ok('scribe', 'exo notes')).toMatch(/Oban.*Mallaig|Mallaig.*Oban/s);
  });

  it('takes a file of 200 MB through the proxy, and gives it back', async () => {
    const body = randomBytes(200 * 2 ** 20);
    const digest = hash('sha256', body);
    const response = await stack.workspace('porter', 'large.bin', { method: 'PUT', body });
    expect([response.ok, await response.text()]).toEqual([true, expect.any(String)]);
    expect(await ok('porter', 'shell run sha256sum large.bin')).toContain(digest);
    expect(hash('sha256', await bytesOf(stack.workspace('porter', 'large.bin')))).toBe(digest);
  });

  it('lets only its own agent reach a background server, until it is cancelled', async () => {
    const ask = 'shell run curl -fsS http://127.0.0.1:8123/page.txt';
    await ok('host', 'file write page.txt served');
    const job = await startJob('host', 'python3 -m http.server -b 127.0.0.1 8123');
    expect(await until(() => ok('host', ask))).toContain('served');
    await expect(ok('stranger', ask)).rejects.toThrow(/connect/i);
    await ok('host', `jobs cancel ${job}`);
    await until(() => expect(ok('host', ask)).rejects.toThrow(/connect/i));
  });

  it('gives the proxy every open file that the engine allows, and workers a name for the machine', async () => {
    const limits = await stack.compose('exec', '-T', 'proxy', 'cat', '/proc/1/limits');
    expect(limits).toMatch(/Max open files +(\d+) +\1 /);
    await stack.compose('exec', '-T', 'worker', 'getent', 'hosts', 'host.docker.internal');
  });
});

describe('SHELL_ALLOW_HOSTS', () => {
  const get = (host, options = '') =>
    ok('fetcher', `shell run curl -fsS -m 20 ${options} http://${host}/hello.txt`);

  it('reaches nothing by itself, and names the file that is missing', async () => {
    await expect(get(SITE)).rejects.toThrow();
    await helpSays('deploy/shell-network.yml');
    expect(await logOfShell()).toContain('deploy/shell-network.yml');
    expect(await stack.doctor('worker')).toMatchObject({ state: 'warning' });
  });

  it('reaches only the listed host with deploy/shell-network.yml, and only through the proxy', async () => {
    await stack.up('deploy/shell-network.yml');
    expect(await get(SITE)).toContain('hello from outside');
    await expect(get(UNLISTED_SITE)).rejects.toThrow(/unlisted\.test.*SHELL_ALLOW_HOSTS/);
    await expect(get(SITE, "--noproxy '*'")).rejects.toThrow(/resolve/);
    expect(await stack.doctor('worker')).toMatchObject({ state: 'ok' });
  });
});

describe('faults', () => {
  it('runs nothing twice when the shell worker is killed, and says that its process is gone', async () => {
    const job = await startJob('unlucky', 'echo started >> runs.txt; sleep 600');
    await until(() => ok('unlucky', 'file read runs.txt'));
    await stack.compose('kill', 'shell-worker');
    await stack.up();
    const next = await until(() => ok('unlucky', 'shell run true'), 120_000);
    expect(next).toMatch(/gone/);
    await until(async () => expect(await ok('unlucky', 'jobs list')).toMatch(/unknown/), 120_000);
    expect(await ok('unlucky', `jobs show ${job}`).catch(String)).toMatch(/may have|unknown/);
    expect(await (await stack.workspace('unlucky', 'runs.txt')).text()).toBe('started\n');
  });

  it('keeps notes, files and links when every container is replaced', async () => {
    await ok('keeper', 'exo create_note the tide turns at six');
    await ok('keeper', 'shell run mkdir log && cd log && echo spring > tide.txt');
    const [link] = /http:\/\/\S+\w/.exec(await ok('keeper', 'file share tide.txt'));
    await stack.compose('down');
    await stack.up();
    expect(await ok('keeper', 'exo notes')).toContain('the tide turns at six');
    expect(await ok('keeper', 'shell run cat tide.txt')).toContain('spring');
    expect(await (await fetch(link)).text()).toBe('spring\n');
  });
});

describe('other sandboxes', () => {
  it("falls back to the virtual shell under Docker's own seccomp profile, and says so", async () => {
    stack.write('strict.yml', ['services:', '  shell-worker:', '    security_opt: !reset []']);
    await stack.up('strict.yml');
    await helpSays(/Sandbox: virtual.*fallback/);
    expect(await logOfShell()).toMatch(/virtual, as a fallback/);
    for (const service of ['gateway', 'worker']) {
      expect(await stack.doctor(service)).toMatchObject({
        detail: expect.stringMatching(/virtual.*fallback/),
      });
    }
    expect(await ok('modest', `web open http://${SITE}/hello.txt | wc -w`)).toMatch(/^ *3$/m);
  });

  it('still takes deploy/bubblewrap.yml, which filters no system call', async () => {
    await stack.up('deploy/bubblewrap.yml');
    await helpSays(/Sandbox: bubblewrap/);
    expect(await ok('coder', 'shell run grep Seccomp: /proc/self/status')).toMatch(/Seccomp:\s+0/);
  });

  it('uses the virtual shell when it is asked for, which is no fallback', async () => {
    await stack.up('deploy/virtual.yml');
    await helpSays(/Sandbox: virtual(?!.*fallback)/);
    expect(await ok('modest', 'shell run echo $((6 * 7))')).toContain('42');
  });
});
