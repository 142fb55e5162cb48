import { startSite } from '@test/support/pages';
import dns from 'node:dns/promises';
import { once } from 'node:events';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { download } from './download';

let site, unlisted;
beforeAll(async () => ([site, unlisted] = await Promise.all([startSite(), startSite()])));
afterAll(() => Promise.all([site.close(), unlisted.close()]));
afterEach(() => jest.restoreAllMocks());

const get = (url, options = {}) => download(url, { maxBytes: 2 ** 20, allowHosts: [site.host], ...options });
const redirect = (location) => site.serve('', { location }, 302);

it('follows redirects, and says where it ended', async () => {
  const url = site.serve('hello', { 'content-type': 'text/plain' });
  const bytes = Buffer.from('hello');
  expect(await get(redirect(new URL(url).pathname))).toEqual({ url, contentType: 'text/plain', bytes });
});

it('never connects to an unlisted private host, directly or by redirect', async () => {
  const url = unlisted.serve('secret');
  for (const target of [url, url.replace('127.0.0.1', 'localhost'), url.replace('127.0.0.1', '0x7f.1')]) {
    await expect(get(target)).rejects.toThrow(/WEB_ALLOW_HOSTS/);
    await expect(get(redirect(redirect(target)))).rejects.toThrow(/WEB_ALLOW_HOSTS/);
  }
  expect(unlisted.requests).toEqual([]);
});

it('connects to the address that it checked, with no second look-up', async () => {
  const lookup = jest.spyOn(dns, 'lookup').mockResolvedValue([{ address: '127.0.0.1', family: 4 }]);
  const url = site.serve('pinned').replace('127.0.0.1', 'pinned.localhost');
  expect(`${(await get(url, { allowHosts: ['pinned.localhost'] })).bytes}`).toBe('pinned');
  expect(lookup).toHaveBeenCalledTimes(1);
});

it('ignores proxy variables', async () => {
  jest.replaceProperty(process, 'env', { http_proxy: unlisted.url, HTTP_PROXY: unlisted.url });
  expect(`${(await get(site.serve('direct'))).bytes}`).toBe('direct');
  expect(unlisted.requests).toEqual([]);
});

it('stops at a redirect loop, and at one to another scheme', async () => {
  const loop = site.serve((response, { path }) => response.writeHead(307, { location: path }).end());
  await expect(get(loop)).rejects.toThrow(/Too many redirects/);
  await expect(get(redirect('file:///notes.txt'))).rejects.toThrow(/Only http and https/);
});

it.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('counts bytes after undoing %s', async (encoding, pack) => {
  const serve = (size) => site.serve(pack(Buffer.alloc(size)), { 'content-encoding': encoding });
  expect((await get(serve(2 ** 20))).bytes).toHaveLength(2 ** 20);
  await expect(get(serve(2 ** 20 + 1))).rejects.toThrow('too large: the limit is 1 MB');
});

describe('hangs up', () => {
  let closed;
  const neverEnding = (start, status = 200, headers = {}) =>
    site.serve((response) => {
      closed = once(response, 'close');
      response.writeHead(status, headers).write(start);
    });
  afterEach(() => closed);

  it('at the cap', () => expect(get(neverEnding(Buffer.alloc(2 ** 21)))).rejects.toThrow(/too large/));
  it('at the cap, when packed', () => {
    const url = neverEnding(gzipSync(Buffer.alloc(2 ** 21)), 200, { 'content-encoding': 'gzip' });
    return expect(get(url)).rejects.toThrow(/too large/);
  });
  it('on an error page', () => expect(get(neverEnding('a', 404))).rejects.toThrow('404 Not Found'));
  it('at the deadline', () => expect(get(neverEnding('a'), { timeoutMs: 200 })).rejects.toThrow(/timed out/));
  it('when cancelled', async () => {
    const controller = new AbortController();
    void site.nextRequest().then(() => controller.abort(new Error('left')));
    await expect(get(neverEnding('a'), { signal: controller.signal })).rejects.toThrow('left');
  });
});

it('says which failures are worth another try', async () => {
  const cut = site.serve((response) => response.write('half', () => response.destroy()));
  await expect(get(cut)).rejects.toMatchObject({ retry: { transient: true } });
  await expect(get(site.serve('', { 'retry-after': '7' }, 429))).rejects.toMatchObject({
    retry: { transient: true, retryAfterMs: 7000 },
  });
  await expect(get(site.serve('', {}, 403))).rejects.toMatchObject({ retry: { transient: false } });
});

it('names a failed https handshake', () =>
  expect(get(`${site.host}/`)).rejects.toThrow(/secure https connection/));

it('keeps cookies through the redirects of one download, and no longer', async () => {
  const url = site.serve((response, { path, headers }) =>
    headers.cookie
      ? response.end(headers.cookie)
      : response.writeHead(302, { location: path, 'set-cookie': ['a=1', 'b=2'] }).end(),
  );
  expect(`${(await get(url)).bytes}`).toBe('a=1; b=2');
  await get(site.serve('next'));
  expect(site.requests.at(-1).headers).not.toHaveProperty('cookie');
});

it('takes large headers and many, up to a limit', async () => {
  expect(`${(await get(site.serve('long', { link: 'a'.repeat(200_000) }))).bytes}`).toBe('long');
  const many = site.serve('', { link: Array(3000).fill('a'), location: site.serve('many') }, 302);
  expect(`${(await get(many)).bytes}`).toBe('many');
  await expect(get(site.serve('', { link: 'a'.repeat(300_000) }))).rejects.toThrow('the limit is 256 KB');
});
