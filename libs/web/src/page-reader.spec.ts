import { rendered, startFakeBrowserless } from '@test/fakes/browserless';
import { pdfOf, pdfText, startSite } from '@test/support/pages';
import { Web } from './web';

const APP = '<div id="root"></div><script src="app.js"></script>';

let site, unlisted, browser;
beforeAll(
  async () =>
    ([site, unlisted, browser] = await Promise.all([startSite(), startSite(), startFakeBrowserless()])),
);
afterAll(() => Promise.all([site.close(), unlisted.close(), browser.close()]));
beforeEach(() => (browser.requests.length = 0));

const read = (url, options = {}) => new Web({ allowHosts: [site.host], ...options }).read(url);
function render(reply, page = APP, options = {}) {
  browser.reply(reply);
  return read(site.serve(page), { ...browser.options, ...options });
}

describe('directly', () => {
  it('resolves links against the last redirect, without its password', async () => {
    const url = site.serve('<a href="next">Next</a>');
    const start = site.serve('', { location: new URL(url).pathname }, 301).replace('//', '//me:pass@');
    expect(await read(start)).toMatchObject({ url, text: `[Next](${site.url}/pages/next)` });
  });

  it('follows a meta refresh, through the guard', async () => {
    const moved = (url) => site.serve(`<meta http-equiv="Refresh" content="0; URL='${url}'"><p>Moved</p>`);
    expect((await read(moved(site.serve('<p>Here</p>')))).text).toBe('Here');
    await expect(read(moved(unlisted.serve('secret')))).rejects.toThrow('WEB_ALLOW_HOSTS');
  });

  it('says that a page is empty, or needs JavaScript', async () => {
    await expect(read(site.serve(''))).rejects.toThrow('empty');
    await expect(read(site.serve(APP))).rejects.toThrow(/needs JavaScript.*BROWSERLESS_TOKEN/);
    expect(await read(site.serve(`<p>Shop</p>${APP}`))).toMatchObject({
      text: 'Shop',
      caveat: expect.stringContaining('JavaScript'),
    });
  });
});

describe('with Browserless', () => {
  it('renders only the pages that need it, unless it goes first', async () => {
    const url = site.serve('<p>Plain</p>');
    expect((await read(url, browser.options)).text).toBe('Plain');
    expect(browser.requests).toEqual([]);
    expect((await read(site.serve(APP), browser.options)).text).toBe('Rendered in a browser.');
    expect((await read(url, { ...browser.options, renderFirst: true })).text).toBe('Rendered in a browser.');
  });

  it('reads what it rendered as UTF-8, with links from where it ended', async () => {
    const page = await render(
      rendered('<meta charset="shift_jis"><a href="x">日本</a>', { url: `${site.url}/end/` }),
    );
    expect(page.text).toBe(`[日本](${site.url}/end/x)`);
  });

  it('fetches a PDF itself', async () => {
    const page = await render(rendered('<embed type="application/pdf">'), pdfOf(pdfText('Fares')), {
      renderFirst: true,
    });
    expect(page.text).toBe('Fares');
  });

  it("believes the page's own status", () =>
    expect(render(rendered('<p>Oops</p>', { code: 404 }))).rejects.toThrow('404 Not Found'));

  it('applies the guard before it asks, and to where the browser ended', async () => {
    await expect(read(unlisted.url, { ...browser.options, renderFirst: true })).rejects.toThrow(
      'WEB_ALLOW_HOSTS',
    );
    expect(browser.requests).toEqual([]);
    await expect(render(rendered('<p>secret</p>', { url: unlisted.url }))).rejects.toThrow('WEB_ALLOW_HOSTS');
  });

  it('gives the job our own time limit, in place of its 30 seconds', async () => {
    const readTaking = (seconds, timeoutSeconds) => {
      browser.takeNext(seconds * 1000);
      return read(site.serve(APP), { ...browser.options, timeoutSeconds });
    };
    expect((await readTaking(45, 60)).text).toBe('Rendered in a browser.');
    await expect(readTaking(25, 20)).rejects.toThrow('timed out');
  });

  it('names its failures', async () => {
    const stale = new Web({ ...browser.options, allowHosts: [site.host], browserlessToken: 'old' });
    await expect(stale.read(site.serve(APP))).rejects.toThrow('BROWSERLESS_TOKEN');
    await expect(stale.probe('browser')).rejects.toThrow('BROWSERLESS_TOKEN');
    await expect(render({ status: 408, body: 'Request has timed out\n' })).rejects.toThrow('timed out');
    await expect(render({ status: 429, body: 'Too many requests\n' })).rejects.toThrow('rate limit');
    await expect(render({ status: 500, body: 'Internal Server Error\n' })).rejects.toThrow('could not load');
    await expect(render(rendered('a'.repeat(2 ** 21)), APP, { maxMegabytes: 1 })).rejects.toThrow(
      'too large',
    );
  });
});
