import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeFiles } from '../support/files';
import { pdfOf, pdfText, startSite } from '../support/pages';
import { PNG } from '../support/pictures';
import { until } from '../support/until';
import { AGENT_KEY, describeInBothModes, startWorld } from '../support/world';

describeInBothModes('files', ({ team }) => {
  let world, site, fileWorker;
  const startFileWorker = async (env) =>
    (fileWorker = await world.addWorker(['--queues', 'shell'], { WORLD_DATA_DIR: 'shell-data', ...env }));

  beforeAll(async () => {
    site = await startSite();
    const env = { WEB_ALLOW_HOSTS: site.host, SHELL_FILE_MB: '4', WORLD_STORAGE_MB: '10' };
    world = await startWorld({ team, workers: 0, env });
    if (team) {
      await Promise.all([
        startFileWorker(),
        world.addWorker(['--except', 'shell'], { WORLD_DATA_DIR: 'web-data' }),
      ]);
    }
  });
  afterAll(() => Promise.all([world?.close(), site.close()]));

  async function ok(command, options) {
    const { status, screen } = await world.run(command, options);
    expect({ status, screen }).toMatchObject({ status: 'ok' });
    return screen;
  }
  const share = async (path, options) => /http:\S+/.exec(await ok(`file share ${path}`, options))[0];
  const bytesAt = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());

  it('writes, edits and reads the files that the shell sees', async () => {
    await ok("file write work/run.sh <<'END'\necho \"$((6 * 7))\" 'a\\b'\nEND");
    await ok('file edit work/run.sh --old "6 * 7" --new "6 * 9"');
    expect(await ok('shell run cd work && bash run.sh | tee out.txt')).toContain('54 a\\b');
    expect(await ok('file read out.txt')).toMatch(/<outside[^>]*>\n1\t54 a\\b\n<\/outside/);
    expect(await ok('file list')).toMatch(/\/workspace\/work: 2 entries/);
    await ok('shell run cd');
    expect((await world.run('file read work/out.txt', { agent: 'another' })).screen).toContain(
      'There is no file',
    );
  });

  it('downloads a file, and hands a person the same bytes', async () => {
    const bytes = randomBytes(1_000_000);
    expect(await ok(`web download ${site.serve(bytes)} --to in/data.bin`)).toContain(
      '/workspace/in/data.bin',
    );
    const link = await share('in/data.bin');
    await ok('file delete in/data.bin');
    expect((await bytesAt(link)).equals(bytes)).toBe(true);
    expect((await fetch(link, { method: 'HEAD' })).headers.get('content-length')).toBe('1000000');
    for (const id of ['0'.repeat(32), '%00']) {
      expect((await fetch(link.replace(/[\da-f]{32}/, id))).status).toBe(404);
    }
    if (team) expect(existsSync(join(world.dir, 'web-data/workspaces'))).toBe(false);
  });

  it('reads a PDF that it has downloaded', async () => {
    await ok(`web download ${site.serve(pdfOf(pdfText('High tide at six')))} --to tides.pdf`);
    expect(await ok('file read tides.pdf --find tide')).toContain('1\tHigh tide at six');
  });

  it('keeps the old file when a download is cut off', async () => {
    await ok('file write kept.txt "old"');
    const url = site.serve((response) => response.write(Buffer.alloc(500_000), () => response.destroy()));
    expect(await world.run(`web download ${url} --to kept.txt`)).toMatchObject({
      status: 'error',
      screen: expect.stringContaining('Nothing was saved'),
    });
    expect(await ok('file read kept.txt')).toContain('1\told');
  });

  it('lets nothing that is shared run a script', async () => {
    await ok(`web download ${site.serve(PNG)} --to chart.png`);
    const picture = await fetch(await share('chart.png'));
    expect(picture.headers.get('content-type')).toBe('image/png');
    expect(picture.headers.get('content-disposition')).toMatch(/^inline/);
    for (const name of ['page.html', 'chart.svg', 'code.js']) {
      await ok(`file write ${name} "<script>alert(1)</script>"`);
      expect(Object.fromEntries((await fetch(await share(name))).headers)).toMatchObject({
        'content-type': 'application/octet-stream',
        'content-disposition': expect.stringMatching(/^attachment/),
        'content-security-policy': expect.stringMatching(/^sandbox;/),
        'x-content-type-options': 'nosniff',
      });
    }
  });

  it("counts copies to the key's storage, for all its agents and when they come at once", async () => {
    const { key } = (await world.admin('POST', '/admin/keys', { name: 'sharer' })).body;
    const url = site.serve(Buffer.alloc(3 * 2 ** 20));
    const callers = [{ key }, { key, agent: 'second' }];
    for (const caller of callers) await ok(`web download ${url} --to big`, caller);
    const shares = await Promise.all(
      [...callers, ...callers].map((caller) => world.run('file share big', caller)),
    );
    const refused = shares.filter(({ status }) => status !== 'ok');
    expect(refused.length).toBeGreaterThanOrEqual(1);
    expect(refused.length).toBeLessThan(4);
    expect(refused[0].screen).toContain('WORLD_STORAGE_MB');
  });

  if (team) {
    it('ends a link when its time is up', async () => {
      await fileWorker.stop();
      await startFileWorker({ SHELL_SHARE_HOURS: '0.001' });
      await ok('file write brief.txt ""');
      const link = await share('brief.txt');
      expect((await fetch(link)).status).toBe(200);
      await until(async () => expect((await fetch(link)).status).toBe(404));
      expect(readdirSync(join(world.dir, 'shell-data/workspaces/.partial'))).toEqual([]);
    });
  }
});

describeInBothModes('an MCP server that is called file', ({ team }) => {
  let world;
  beforeAll(async () => {
    const script = require.resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
    const mcpServers = { file: { command: process.execPath, args: [script, '.'] } };
    const prepare = (dir) => writeFiles(dir, { 'mcp.json': { mcpServers } });
    const env = { WORLD_MCP_CONFIG: 'mcp.json' };
    // As in the compose stack, where only one kind of worker knows of it.
    world = await startWorld({ team, workers: 0, prepare, env: team ? {} : env });
    if (team) {
      await Promise.all([
        world.addWorker(['--queues', 'shell']),
        world.addWorker(['--except', 'shell'], env),
      ]);
    }
  });
  afterAll(() => world?.close());

  it('keeps the name, and redirects and the routes still reach the workspace', async () => {
    const line = 'file list_allowed_directories > folders.txt';
    await until(async () => expect((await world.run(line)).status).toBe('ok'));
    const headers = { authorization: `Bearer ${AGENT_KEY}` };
    const saved = await fetch(`${world.url}/v1/workspace/folders.txt`, { headers });
    expect(await saved.text()).toContain(basename(world.dir));
  });

  it('is reported by world doctor', async () => {
    const { stdout } = await world.cli(['doctor'], { WORLD_MCP_CONFIG: 'mcp.json' }).exited;
    expect(stdout).toMatch(/^built-in file +off +It steps aside/m);
  });

  it('is reported too if it is a plugin that has a `queue` of its own making', async () => {
    const command = `{ name: 'ping', summary: 'Ping', example: 'file ping', effect: 'read', run: () => 'pong' }`;
    writeFiles(world.dir, {
      'own.cjs': `module.exports = { name: 'file', summary: 'mine', queue: 'mine', commands: [${command}] };`,
    });
    const { stdout } = await world.cli(['doctor'], { WORLD_PLUGINS: './own.cjs' }).exited;
    expect(stdout).toMatch(/^built-in file +off +It steps aside/m);
  });
});
