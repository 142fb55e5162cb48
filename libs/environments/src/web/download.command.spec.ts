import { startHttpServer } from '@test/support/http-server';
import { startSite } from '@test/support/pages';
import { Settings } from '@world/config';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { downloadCommand } from './download.command';

const BYTES = Buffer.from([0, 255, 13, 10, 239, 187, 191]);
const PACKED = gzipSync(BYTES);

let site, anyPath, unlisted;
beforeAll(async () => {
  const packed = (_request, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(PACKED);
  [site, anyPath, unlisted] = await Promise.all([startSite(), startHttpServer(packed), startSite()]);
});
afterAll(() => Promise.all([site, anyPath, unlisted].map((server) => server.close())));

async function download(url, flags = {}, signal = new AbortController().signal) {
  const variables = {
    WEB_ALLOW_HOSTS: `${site.host},${anyPath.host}`,
    SHELL_FILE_MB: '1',
    WEB_TIMEOUT_SECONDS: '1',
  };
  const files = { write: async (path, bytes) => ({ path, bytes: await buffer(bytes) }) };
  return downloadCommand(new Settings(variables)).run(
    { text: url, flags },
    { agent: { account: 'default' }, files, signal },
  );
}

it('saves the exact bytes, after redirects', async () => {
  const location = site.serve(BYTES);
  expect(await download(site.serve('', { location }, 302), { to: 'a.bin' })).toEqual({
    output: { path: 'a.bin', bytes: BYTES },
    notice: `Redirected to ${location}`,
  });
  expect(site.requests.at(-1).headers['accept-encoding']).toBe('identity');
});

it('undoes the packing of a transfer, but not that of a .gz file', async () => {
  expect((await download(`${anyPath.url}/a.csv`)).bytes).toEqual(BYTES);
  expect((await download(`${anyPath.url}/a.tar.gz`)).bytes).toEqual(PACKED);
});

it.each([
  ['/data/rain.csv?year=2026#top', undefined, './rain.csv'],
  ['/rain.csv', 'data/', 'data/rain.csv'],
  ['/rain.csv', '/workspace', '/workspace/rain.csv'],
  ['/', undefined, './index.html'],
  ['/pluie%20d%C3%A9t%C3%A9.csv', undefined, './pluie_dété.csv'],
  ['/..%2F..%2F.env', undefined, './env'],
  ['/-rf%0A$(x)%E0', undefined, './rf_x_'],
  [`/${'x'.repeat(300)}.csv`, undefined, `./${'x'.repeat(56)}.csv`],
])('names %s, with --to %s', async (path, to, expected) => {
  expect((await download(anyPath.url + path, { to })).path).toBe(expected);
});

it('has the address guard, also after a redirect', async () => {
  const url = unlisted.serve('secret');
  await expect(download(url)).rejects.toThrow('WEB_ALLOW_HOSTS');
  await expect(download(site.serve('', { location: url }, 302))).rejects.toThrow('WEB_ALLOW_HOSTS');
  expect(unlisted.requests).toEqual([]);
});

it.each([
  ['an error page', (response) => response.writeHead(404).end('No'), '404'],
  ['a part', (response) => response.writeHead(206).end('ha'), 'only a part'],
  ['a broken connection', (response) => response.write('half', () => response.destroy()), 'broke'],
  [
    'packing that ends early',
    (response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(PACKED.subarray(0, -9)),
    'broke',
  ],
  [
    'an announced excess',
    (response) => response.writeHead(200, { 'content-length': 2 ** 21 }).write('a'),
    'SHELL_FILE_MB',
  ],
  ['an endless body', (response) => response.write(Buffer.alloc(2 ** 21)), 'limit is 1 MB'],
  ['silence in the body', (response) => response.write('a'), 'sent nothing for 1 s'],
  ['no answer', () => {}, 'sent nothing for 1 s'],
])('fails on %s, and hangs up', async (_, answer, message) => {
  let closed;
  const url = site.serve((response) => {
    closed = new Promise((resolve) => response.on('close', resolve));
    answer(response);
  });
  await expect(download(url)).rejects.toThrow(new RegExp(`${message}.* Nothing was saved`));
  await closed;
});

it('stops when it is cancelled', async () => {
  const stopper = new AbortController();
  const url = site.serve((response) => response.write('a', () => stopper.abort(new Error('Cancelled'))));
  await expect(download(url, {}, stopper.signal)).rejects.toThrow('Cancelled');
});
