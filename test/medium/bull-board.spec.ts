import { Settings } from '@world/config';
import { startGateway } from '../../apps/gateway/src/bootstrap';
import { openBrowser } from '../support/browser';
import { ADMIN_KEY, AGENT_KEY, GatewayDriver } from '../support/gateway-driver';
import { addOperator, basic, bearer, call, signIn } from '../support/operators';
import { startRedis } from '../support/redis';
import { makeTempDir, removeDir } from '../support/temp';
import { describeWith } from '../support/tools';

describeWith('redis', 'chromium')('Bull Board', () => {
  const gateway = new GatewayDriver();
  let dir, redis, running;

  // Not a `TestOs`, since a browser needs the real clock.
  beforeAll(async () => {
    [dir, redis] = [makeTempDir(), await startRedis()];
    const keys = { WORLD_INTERFACE_KEY: AGENT_KEY, WORLD_ADMIN_KEY: ADMIN_KEY };
    running = await startGateway(
      new Settings({ ...keys, PORT: '0', LOG_LEVEL: 'silent', WORLD_DATA_DIR: dir, REDIS_URL: redis.url }),
    );
    gateway.url = running.url;
  });
  afterAll(async () => {
    await running?.close();
    await redis.close();
    removeDir(dir);
  });

  it('asks for a password when there is no live session', async () => {
    const ended = await signIn(gateway, ADMIN_KEY);
    await call(gateway, 'DELETE', '/admin/session', ended);
    for (const headers of [{}, ended, basic('wrong')]) {
      const reply = await call(gateway, 'GET', '/admin/queues/api/queues', headers);
      expect([reply.status, reply.headers.get('www-authenticate')]).toEqual([
        401,
        expect.stringMatching(/^Basic/),
      ]);
    }
    expect((await call(gateway, 'GET', '/admin/queues', { ...ended, ...basic(ADMIN_KEY) })).status).toBe(200);
  });

  it('takes changes only from admins and from no other site, and audits them', async () => {
    const approver = await addOperator(gateway, 'on-call', 'approver');
    const admin = await addOperator(gateway, 'queue-keeper', 'admin');
    const { cookie } = await signIn(gateway, admin);
    const resume = async (headers) =>
      (await call(gateway, 'PUT', '/admin/queues/api/queues/exo/resume', headers)).status;
    const [own, other] = [{ origin: gateway.url }, { origin: 'http://127.0.0.1:1' }];
    for (const headers of [
      basic(approver),
      bearer(approver),
      { ...(await signIn(gateway, approver)), ...basic(admin), ...own },
      { cookie },
      { cookie, ...other },
      { ...basic(admin), ...other },
    ]) {
      expect(await resume(headers)).toBe(403);
    }
    for (const headers of [basic(admin), bearer(admin), { cookie, ...own }]) {
      expect(await resume(headers)).toBe(200);
    }

    const { data } = (await gateway.admin('GET', '/admin/audit')).body;
    expect(
      data.filter(({ ran }) => ran === 'Bull Board: resume exo').map(({ operator }) => operator),
    ).toEqual(Array(3).fill('queue-keeper'));
  });

  it('shows what a job carries only to an admin', async () => {
    const job = {
      name: 'a search',
      data: { text: 'private words' },
      options: { jobId: 'carrier', delay: 3_600_000 },
    };
    await gateway.admin('POST', '/admin/queues/api/queues/search/add', job);
    const approver = await addOperator(gateway, 'reader', 'approver');
    for (const path of ['?activeQueue=search&status=delayed', '/search/carrier']) {
      const read = async (token) =>
        JSON.stringify((await call(gateway, 'GET', `/admin/queues/api/queues${path}`, bearer(token))).body);
      expect(await read(ADMIN_KEY)).toContain('private words');
      expect(await read(approver)).toContain('a search');
      expect(await read(approver)).not.toContain('private words');
    }
  });

  it("opens with the console's cookie, shows only the buttons of the role, and asks no other host", async () => {
    const { url } = gateway;
    await gateway.admin('POST', '/admin/queues/api/queues/exo/add', {
      name: 'a job to clean',
      data: {},
      options: { delay: 3_600_000 },
    });
    const browser = await openBrowser();
    const [origins, errors] = [new Set(), []];
    const openAs = async (role) => {
      const page = await browser.newPage();
      page.on('request', (request) => origins.add(new URL(request.url()).origin));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      const token = await addOperator(gateway, `browsing-${role}`, role);
      await page.request.post(`${url}/admin/session`, { data: { token } });
      await page.goto(`${url}/admin/queues/queue/exo?status=delayed`);
      await page.getByText('a job to clean').first().waitFor();
      return page;
    };
    try {
      const cleanAll = (page) => page.getByRole('button', { name: 'Clean all' });
      expect(await cleanAll(await openAs('viewer')).count()).toBe(0);
      const page = await openAs('admin');
      await cleanAll(page).click();
      const cleaned = page.waitForResponse(/clean\/delayed/);
      await page.getByRole('button', { name: 'Confirm' }).click();
      expect((await cleaned).status()).toBe(200);
      expect({ origins: [...origins], errors }).toEqual({ origins: [url], errors: [] });
    } finally {
      await browser.close();
    }
  });
});
