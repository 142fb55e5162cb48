import { startHttpServer } from '@test/support/http-server';
import { describeWith } from '@test/support/tools';
import { Browser } from './browser';

const PAGES = {
  '/app': `<img src="/picture"><noscript>Turn scripts on.</noscript><h1>The tides of this week</h1><tide-card>at noon</tide-card><script>
    document.cookie = 'seen=1';
    fetch('/data').then((answer) => answer.text()).then((text) => {
      document.querySelector('tide-card').attachShadow({ mode: 'open' }).innerHTML = '<p>' + text + ' <slot></slot></p>';
    })</script>`,
  '/data': 'Marée haute dans le port',
  '/slow': `<body>Loading…<script>setTimeout(() => document.write('Drawn after a second or so'), 1200)</script>`,
  '/moves': '<script>onload = () => location.replace("/data")</script>',
  '/loops': '<script>for (;;);</script>',
  '/large': '<body><script>document.body.append("é".repeat(6000))</script>',
};

describeWith('chromium')('Browser.render', () => {
  let site, other, browser;
  beforeAll(async () => {
    other = await startHttpServer((_, response) => response.end());
    site = await startHttpServer(({ path }, response) => {
      if (path === '/away') return response.writeHead(302, { location: other.url }).end();
      response.writeHead(PAGES[path] ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' });
      response.end(PAGES[path] ?? 'There is no such page here.');
    });
    browser = new Browser({ memoryMb: 1024, allowHosts: [site.host] });
  });
  afterAll(() => Promise.all([browser.close(), site.close(), other.close()]));

  const render = (path, limits) =>
    browser.render(new URL(path, site.url), { timeoutMs: 30_000, maxBytes: 10_000, ...limits });

  it('gives what scripts drew, shadow roots too, and keeps no cookies', async () => {
    const html = String((await render('/app')).bytes);
    expect(html).toContain('<p>Marée haute dans le port <slot>at noon</slot></p>');
    expect(html).not.toContain('Turn scripts on');
    expect(site.requests.map(({ path }) => path)).not.toContain('/picture');

    expect((await render('/moves')).url).toBe(`${site.url}/data`);
    expect(site.requests.at(-1).headers.cookie).toBeUndefined();
  });

  it('waits for a page that is still blank', async () => {
    expect(String((await render('/slow')).bytes)).toContain('Drawn after');
  });

  it.each([
    ['/missing', 'answered 404'],
    ['/away', 'WEB_ALLOW_HOSTS'],
    ['/large', 'too large'],
    ['file:///', 'Only http and https'],
  ])('fails for %s', async (path, words) => {
    await expect(render(path)).rejects.toThrow(words);
    expect(other.requests).toEqual([]);
  });

  it('gives up on a page that loops', async () => {
    await expect(render('/loops', { timeoutMs: 1000 })).rejects.toThrow('did not finish rendering in 1 s');
  });
});
