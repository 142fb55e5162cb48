import { startHttpServer } from '@test/support/http-server';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { execFileSync } from 'node:child_process';
import { Browser } from './browser';
import { processesOf } from './processes';

const fill = (megabytes) => `self.kept = new Uint8Array(${megabytes} << 20).fill(1)`;
const script = (code) => `/script?code=${encodeURIComponent(code)}`;
const HUNGRY = {
  'the heap': 'const kept = []; for (let n = 0; n < 40; n++) kept.push(Array(1e6).fill(n + 0.5)); for (;;);',
  buffers: fill(300),
  blobs: `${fill(10)}; self.blobs = [];
    (async () => { while (blobs.push(new Blob([kept])) < 70) await blobs.at(-1).slice(0, 1).text(); })()`,
  elements: 'for (let n = 0; n < 3e6; n++) document.head.append(document.createElement("meta")); for (;;);',
  'a worker': `self.worker = new Worker("${script(fill(300))}")`,
  'frames that each stay under the limit': `${fill(80)};
    const path = ':' + location.port + '/?code=${encodeURIComponent(fill(80))}';
    for (const frame of [{ src: '//localhost' + path }, { src: '//127.0.0.1' + path, sandbox: 'allow-scripts' }])
      document.body.append(Object.assign(document.createElement('iframe'), frame));`,
};

describeWith('chromium')('the limits of a session', () => {
  let site, browser, bystander, bystanderLost;
  async function open(onLost) {
    const session = await browser.openSession({ onLost });
    const page = await session.context.newPage();
    await page.goto(site.url);
    return { session, page };
  }
  const stateOf = (pid) =>
    execFileSync('ps', ['-o', 'stat=,nice=', '-p', `${pid}`], { encoding: 'utf8' }).trim();

  beforeAll(async () => {
    site = await startHttpServer(({ path, query: { code = '' } }, response) => {
      const isScript = path === '/script';
      response.writeHead(200, { 'content-type': isScript ? 'text/javascript' : 'text/html' });
      response.end(isScript ? code : `<body><script>${code}</script>`);
    });
    const allowHosts = [site.host, site.host.replace('127.0.0.1', 'localhost')];
    browser = new Browser({ memoryMb: 256, idleCpuSeconds: 0.2, allowHosts });
    bystanderLost = jest.fn();
    ({ page: bystander } = await open(bystanderLost));
    // It is larger than any one frame of the page with many.
    await bystander.evaluate(`${fill(150)}; 0`);
  });
  afterEach(async () => {
    expect(await bystander.evaluate('kept.length')).toBe(150 << 20);
    expect(bystanderLost).not.toHaveBeenCalled();
  });
  afterAll(() => Promise.all([browser.close(), site.close()]));

  it.each(Object.entries(HUNGRY))('end only the session that fills its memory with %s', async (_, code) => {
    const onLost = jest.fn();
    const { page } = await open(onLost);
    await page.evaluate(`setTimeout(() => { ${code} })`);
    const reason = 'its page used more than 256 MB of memory (BROWSER_MEMORY_MB)';
    await until(() => expect(onLost.mock.calls).toEqual([[reason]]), 50_000);
  });

  it('let a site store a quarter of that', async () => {
    const { session, page } = await open();
    const store = `caches.open('a').then(async (cache) => {
      for (let n = 0; n < 8; n++) await cache.put('/' + n, new Response(new Uint8Array(10 << 20)));
    })`;
    await expect(page.evaluate(store)).rejects.toThrow('Quota');
    await session.close();
  });

  it('pause a page that spins between commands, at a low priority, and end it with its session', async () => {
    const { session, page } = await open();
    const [pid] = await until(() => processesOf(page));
    await session.use(() => page.evaluate(`self.worker = new Worker("${script('for (;;);')}")`));
    await until(() => expect(stateOf(pid)).toMatch(/^T\S* +10$/), 50_000);
    expect(await session.use(() => page.evaluate('setTimeout(() => { for (;;); }); 7'))).toBe(7);
    await until(() => expect(stateOf(pid)).toMatch(/^T/));
    await session.close();
    await until(() => expect(() => stateOf(pid)).toThrow());
  });
});
