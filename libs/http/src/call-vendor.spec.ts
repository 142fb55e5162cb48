import { freePort } from '@test/support/child';
import { startHttpServer } from '@test/support/http-server';
import { gzipSync } from 'node:zlib';
import { callVendor } from './call-vendor';

const vendor = { name: 'Acme', settings: { baseUrl: 'ACME_URL' } };
const ROUTES = {
  '/marked': (response) => response.writeHead(418).end('\ufeff"Zoë"'),
  '/moved': (response) => response.writeHead(307, { location: '/marked' }).end(),
  '/packed': (response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(2 ** 21))),
  '/broken': (response) => response.write('{', () => response.destroy()),
  '/silent': () => {},
};

let server;
beforeAll(async () => (server = await startHttpServer(({ path }, response) => ROUTES[path](response))));
afterAll(() => server.close());
const call = (path, request) => callVendor(vendor, { url: server.url + path, ...request });

it('sends JSON and a query, and gives any status with its text', async () => {
  const reply = await call('/marked', {
    method: 'POST',
    query: { a: 'b &c', none: undefined },
    body: { n: 1 },
  });
  expect(reply).toMatchObject({ status: 418, body: '"Zoë"' });
  expect(server.requests.at(-1).query).toEqual({ a: 'b &c' });
  expect(server.requests.at(-1).json).toEqual({ n: 1 });
});

it('follows no redirect', async () => expect((await call('/moved')).status).toBe(307));

it.each([
  ['/packed', { maxBytes: 2 ** 20 }, 'malformed', 'too large: the limit is 1 MB'],
  ['/broken', {}, 'cut', 'cut off'],
  ['/silent', { timeoutMs: 20 }, 'timeout', 'timed out'],
])('names the failure of %s', (path, limits, fault, words) =>
  expect(call(path, limits)).rejects.toMatchObject({ fault, message: expect.stringContaining(words) }),
);

it('names the setting of a host that is not there', async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  await expect(callVendor(vendor, { url })).rejects.toThrow('(ECONNREFUSED). Check ACME_URL.');
});

it("rejects with its signal's reason", async () => {
  const controller = new AbortController();
  const calling = call('/silent', { signal: controller.signal });
  await server.nextRequest();
  controller.abort(new Error('Left'));
  await expect(calling).rejects.toThrow('Left');
});
