import { openBrowser } from '@test/support/browser';
import { useLabWorld } from '@test/support/lab-world';
import { describeWith } from '@test/support/tools';
import { ADMIN_KEY, AGENT_KEY } from '@test/support/world';

describeWith('redis', 'chromium')('Bull Board', () => {
  const t = useLabWorld({ redis: true });

  it('is closed to all but operators', async () => {
    for (const path of ['', '/api/queues', '/static/images/logo.svg', '/queue/lab']) {
      const get = (headers) => fetch(`${t.world.url}/admin/queues${path}`, { headers });
      const anonymous = await get({});
      expect([anonymous.status, anonymous.headers.get('www-authenticate')]).toEqual([
        401,
        expect.stringMatching(/^Basic/),
      ]);
      expect((await get({ authorization: `Bearer ${AGENT_KEY}` })).status).toBe(403);
    }
  });

  it('lists recent jobs by command and agent, as text', async () => {
    await t.world.run('lab look <b>tides</b>', { agent: 'scout' });
    const browser = await openBrowser();
    try {
      const page = await browser.newPage({ httpCredentials: { username: 'operator', password: ADMIN_KEY } });
      await page.goto(`${t.world.url}/admin/queues/queue/lab?status=completed`);
      expect(await page.getByText('default/scout').first().textContent()).toMatch(
        /lab look "?<b>tides<\/b>"? \| default\/scout/,
      );
    } finally {
      await browser.close();
    }
  });
});
