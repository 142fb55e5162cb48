import { makeTempDir, removeDir } from '@test/support/temp';
import { describeWith } from '@test/support/tools';
import { execFileSync } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createSecureServer } from 'node:http2';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Browser } from './browser';
import { ResendGuard } from './resend-guard';

const SERVERS = {
  http: () => createServer(),
  'TLS 1.3': (keys) => createTlsServer(keys),
  'TLS 1.2': (keys) => createTlsServer({ ...keys, maxVersion: 'TLSv1.2' }),
  'HTTP/2': (keys) => createSecureServer(keys),
};

const browser = new Browser({ memoryMb: 1024, allowHosts: ['127.0.0.1'] });
afterAll(() => browser.close());

describeWith('chromium', 'openssl').each(Object.keys(SERVERS))('a connection with %s', (kind) => {
  let server, session, page, url, posts, refusals;
  /** The TCP and TLS sockets, by the client's port. */
  const tcp = new Map();
  const tls = new Map();
  const ENDINGS = {
    closed: (port) => (tls.get(port) ?? tcp.get(port)).end(),
    dropped: (port) => tcp.get(port).destroy(),
    reset: (port) => tcp.get(port).resetAndDestroy(),
  };

  /** It closes once Playwright has reported the answer, which on a busy machine can take longer than the guard waits. */
  function answerUnframed(socket) {
    void page.waitForResponse('**/unframed').then(() => socket.end());
    socket.write('HTTP/1.0 200 OK\r\n\r\nwhole');
  }

  beforeAll(async () => {
    server = SERVERS[kind](makeKeys());
    server.on('connection', (socket) => tcp.set(socket.remotePort, socket));
    server.on('secureConnection', (socket) => tls.set(socket.remotePort, socket));
    server.on('request', (request, response) => {
      const ending = ENDINGS[request.url.slice(1)];
      if (request.method === 'POST') posts++;
      request.resume().on('end', () => {
        if (ending) return ending(request.socket.remotePort);
        if (request.url === '/unframed') return answerUnframed(request.socket);
        response.setHeader('content-type', 'text/html');
        response.end('<link rel=icon href=data:,><form method=post><button>Pay</button></form>');
      });
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const host = `127.0.0.1:${server.address().port}`;
    url = `${kind === 'http' ? 'http' : 'https'}://${host}/`;
    session = await browser.openSession({ onRefusal: (_, message) => refusals.push(message) });
    const { context } = session;
    page = await context.newPage();
    await (await context.newCDPSession(page)).send('Security.setIgnoreCertificateErrors', { ignore: true });
  });
  beforeEach(async () => {
    posts = 0;
    refusals = [];
    await page.goto(url);
  });
  afterAll(async () => {
    await session.close();
    server.close();
    for (const socket of tcp.values()) socket.destroy();
  });

  const post = (path) =>
    page.evaluate(`fetch('/${path}', { method: 'POST', body: 'a' }).then((r) => r.text())`);

  it.each(Object.keys(ENDINGS))('that is %s before the answer carries a POST only once', async (ending) => {
    await expect(post(ending)).rejects.toThrow('Failed to fetch');
    expect(posts).toBe(1);

    await page.goto(url);
    await page.evaluate(`document.forms[0].action = '/${ending}'`);
    await page.click('button');
    await page.waitForFunction('location.protocol === "chrome-error:"');
    expect(posts).toBe(2);
    expect(refusals).toContainEqual(expect.stringContaining('broke before the answer'));
  });

  if (kind === 'HTTP/2') return;
  it('may mark the end of an answer by closing', async () => {
    expect(await post('unframed')).toBe('whole');
    expect(refusals).toEqual([]);
  });
});

it('lets a connection close whose answer is reported just after its end', async () => {
  const url = new URL('https://shop.example/pay');
  const request = { method: () => 'POST', url: () => url.href };
  const [context, site, toBrowser, broken] = [new EventEmitter(), new PassThrough(), new PassThrough(), []];
  const guard = new ResendGuard((url) => broken.push(url));
  guard.watch(context);
  guard.relay(site, toBrowser, url);

  context.emit('request', request);
  toBrowser.emit('data', 'POST');
  site.on('end', () => setTimeout(() => context.emit('response', { request: () => request })));
  const received = text(toBrowser);
  site.end('whole');
  expect(await received).toBe('whole');
  expect(broken).toEqual([]);
});

function makeKeys() {
  const dir = makeTempDir();
  const [key, cert] = [join(dir, 'key'), join(dir, 'cert')];
  const options = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test'.split(
    ' ',
  );
  execFileSync('openssl', [...options, '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const keys = { key: readFileSync(key), cert: readFileSync(cert) };
  removeDir(dir);
  return keys;
}
