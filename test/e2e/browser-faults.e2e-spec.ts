import { DatabaseSync } from '@photostructure/sqlite';
import { createKey } from '@test/support/lab-world';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { startWorld } from '@test/support/world';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PASSWORD, startHarbour } from '../fakes/harbour';

let world, site;
beforeEach(async () => (site = await startHarbour()));
afterEach(() => Promise.all([world?.close(), site.close()]));

const start = async ({ env, ...parts } = {}) =>
  (world = await startWorld({ ...parts, env: { WEB_ALLOW_HOSTS: site.host, SHELL_SANDBOX: 'off', ...env } }));
const screenOf = async (line, options) => (await world.run(line, options)).screen;

async function signIn(options) {
  const steps = [`open ${site.url}/login`, 'fill User demo', `fill Password "${PASSWORD}"`, 'click Sign in'];
  expect(await screenOf(steps.map((step) => `browser ${step}`).join('\n'), options)).toContain(
    'Signed in as demo',
  );
}

describeWith('chromium', 'redis')('a worker that is killed during a click', () => {
  it('leaves the outcome unknown and the click unrepeated, and its agent signed in', async () => {
    await start({ redis: true });
    await signIn();
    await world.run(`browser open ${site.url}/pay`);
    await world.addWorker();
    site.holdsPayments = true;

    const click = () => world.run('browser click Pay', { headers: { 'Idempotency-Key': 'pay' } });
    const [clicking] = [click(), await site.arrival('/payments')];
    await world.workers[0].stop('SIGKILL');
    expect((await clicking).status).toBe('unknown');
    expect((await click()).commands).toMatchObject([{ status: 'unknown', replayed: true }]);

    const next = await screenOf('browser look');
    expect(next).toContain('tab was lost, since its worker stopped');
    expect(next).toContain(`browser open ${site.url}/pay`);
    const reopened = await screenOf(`browser open ${site.url}`);
    expect(reopened).toContain('Signed in as demo');
    expect(reopened).not.toContain('was lost');
    expect(site.requestsTo('/payments')).toHaveLength(1);
  }, 120_000);
});

describeWith('chromium', 'redis')('several workers', () => {
  it('give a new tab to one that has a browser and room', async () => {
    await start({ redis: true, workers: 0, env: { BROWSER_MAX_TABS: '1' } });
    const settings = [{}, {}, { BROWSER_PATH: 'off' }];
    await Promise.all(settings.map((env) => world.addWorker(['--queues', 'browser'], env)));
    const open = (agent) => screenOf(`browser open ${site.url}`, { agent });
    for (const agent of ['first', 'second', 'first']) expect(await open(agent)).toContain('Title: Harbour');
    await world.run('browser close', { agent: 'first' });
    expect(await open('third')).toContain('Title: Harbour');
  });

  it('do not bring back a tab that was called lost, when its frozen worker wakes', async () => {
    await start({ redis: true });
    await world.run(`browser open ${site.url}/pay`);
    const [frozen, other] = [world.workers[0], await world.addWorker()];
    frozen.process.kill('SIGSTOP');
    expect(await screenOf('browser click Pay')).toContain('tab was lost, since its worker stopped');
    await other.stop();
    frozen.process.kill('SIGCONT');
    expect(await screenOf('browser look')).toContain('Error: No page is open');
    expect(site.requestsTo('/payments')).toEqual([]);
  }, 120_000);
});

describeWith('chromium')('a tab', () => {
  it('does not call a click failed when only the saving of its cookies was', async () => {
    await start();
    await world.run(`browser open ${site.url}/pay`);
    const database = new DatabaseSync(join(world.dir, '.world/world.sqlite'), { timeout: 5000 });
    database.exec(
      "create trigger full before update on browser_profiles begin select raise(fail, 'full'); end",
    );
    expect((await world.run('browser click Pay')).status).toBe('unknown');
    database.exec('drop trigger full');
    database.close();
    expect(await screenOf('browser look')).toContain('Title: Paid');
  });

  it.each(['SIGTERM', 'SIGKILL'])('is lost with a restart by %s, but its cookies are not', async (signal) => {
    await start();
    await signIn();
    await world.gateways[0].stop(signal);
    await world.addGateway();
    const screen = await screenOf(`browser open ${site.url}`);
    expect(screen).toContain('Signed in as demo');
    expect(screen.match(/tab was lost, since its worker stopped/g)).toHaveLength(1);
  });

  it('is closed when it is idle, unless a click on it awaits approval', async () => {
    await start({ env: { BROWSER_IDLE_SECONDS: '3' } });
    const key = await createKey(world, 'careful', { approve: ['browser click'] });
    const { job } = (await world.run(`browser open ${site.url}/pay && browser click Pay`, { key }))
      .commands[1];
    await signIn();
    await world.run(`browser open ${site.url}/pay?live`);
    await site.departure();

    expect(await screenOf(`browser open ${site.url}`)).toMatch(/not used for 3 s.*Signed in as demo/s);
    await world.admin('POST', `/admin/approvals/${job}/approve`);
    expect(await screenOf(`jobs wait ${job}`, { key })).toContain('Title: Paid');
  });

  it("is refused on a full worker, but gives way to another key's", async () => {
    await start({ env: { BROWSER_MAX_TABS: '2' } });
    const open = (options) => world.run(`browser open ${site.url}`, options);
    for (const agent of ['first', 'second']) expect((await open({ agent })).status).toBe('ok');
    expect((await open({ agent: 'third' })).screen).toContain('All 2 tabs of this worker are in use');
    expect((await open({ key: await createKey(world, 'other') })).status).toBe('ok');
    expect(await screenOf('browser close', { agent: 'first' })).toContain('another agent needed its place');
    expect(await screenOf('browser look', { agent: 'first' })).not.toContain('was lost');
    expect(await screenOf('browser look', { agent: 'second' })).toContain('Title: Harbour');
  });

  it('that loops for ever costs only its own agent', async () => {
    await start({ env: { BROWSER_TIMEOUT_SECONDS: '8' } });
    await world.run(`browser open ${site.url}`, { agent: 'bystander' });
    const spinning = world.run(`browser open ${site.url}/loop && browser click Spin`);
    expect(await screenOf('browser click Log in', { agent: 'bystander' })).toContain('Title: Log in');
    expect((await spinning).status).toBe('unknown');
    expect(await screenOf(`browser open ${site.url}`)).toMatch(/tab was lost.*Title: Harbour/s);
    expect(await screenOf('browser back', { agent: 'bystander' })).toContain('Title: Harbour');
  });
});

describe('setting up', () => {
  it('says what to install where there is no browser', async () => {
    await start({ env: { BROWSER_PATH: 'off' } });
    expect(await screenOf(`browser open ${site.url}`)).toContain('install Chromium');
    expect((await world.cli(['doctor']).exited).stdout).toMatch(/browser .*install Chromium/);
  });

  it('leaves the name to an MCP server that has it', async () => {
    const browser = { command: process.execPath, args: [join(__dirname, '../fakes/mcp-sdk1.js')] };
    await start({
      env: { WORLD_MCP_CONFIG: 'mcp.json' },
      prepare: (dir) => writeFileSync(join(dir, 'mcp.json'), JSON.stringify({ mcpServers: { browser } })),
    });
    await until(async () => expect(await screenOf('browser moor --berth 3')).toContain('Moored'));
  });

  it('leaves the name to a plugin that has it', async () => {
    const plugin = `export default { name: 'browser', summary: 'ours',
      commands: [{ name: 'open', summary: 'open', effect: 'read', run: () => 'Our own.' }] };`;
    await start({
      env: { WORLD_PLUGINS: './own.mjs' },
      prepare: (dir) => writeFileSync(join(dir, 'own.mjs'), plugin),
    });
    expect(await screenOf('browser open')).toContain('Our own.');
    expect((await world.cli(['doctor']).exited).stdout).toMatch(/built-in browser .*steps aside/);
  });
});
