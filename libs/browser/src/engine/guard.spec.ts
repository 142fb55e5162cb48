import { startFakeBrowserlessSessions } from '@test/fakes/browserless-sessions';
import { startHttpServer } from '@test/support/http-server';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { createHash } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Browser } from './browser';

/** Scripts that each try to reach `to`. A worker's own script comes from the allowed site. */
const REQUESTS = {
  image: 'new Image().src = to',
  frame: 'add("iframe", { src: to })',
  script: 'add("script", { src: to })',
  style: 'add("link", { rel: "stylesheet", href: to })',
  prefetch: 'add("link", { rel: "prefetch", href: to })',
  fetch: 'fetch(to)',
  events: 'new EventSource(to)',
  beacon: 'navigator.sendBeacon(to, "a")',
  redirect: 'fetch(`/redirect?to=${to}`)',
  worker: 'new Worker(`/worker?to=${to}`)',
  'shared-worker': 'new SharedWorker(`/worker?to=${to}`)',
  'service-worker': 'navigator.serviceWorker.register(`/worker?to=${to}`)',
  popup: 'open(to)',
  form: 'add("iframe", { name: "f" }); add("form", { action: to, method: "post", target: "f" }).submit()',
  download: 'add("a", { href: `/redirect?to=${to}`, download: "a" }).click()',
};
const ADD =
  'window.add = (tag, all) => document.body.appendChild(Object.assign(document.createElement(tag), all))';

function answer({ path, query, headers, body }, response) {
  if (path === '/redirect') return response.writeHead(302, { location: query.to }).end();
  if (path === '/worker') {
    return response.writeHead(200, { 'content-type': 'text/javascript' }).end(`fetch("${query.to}")`);
  }
  if (path === '/socket') {
    const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = `Sec-WebSocket-Accept: ${createHash('sha1').update(key).digest('base64')}`;
    const head = `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n${accept}\r\n\r\n`;
    return response.socket.write(`${head}\x81\x02hi`, 'latin1');
  }
  if (path === '/size') return response.end(String(body.length));
  if (path === '/file') return response.writeHead(200, { 'content-disposition': 'attachment' }).end('a');
  response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': ['a=1', 'b=2'] });
  response.end(`<body><script>${ADD}</script>`);
}

describeWith('chromium').each(['chromium', 'browserless'])('the address guard on %s', (kind) => {
  let site, forbidden, udp, other, remote, browser, session, page, reached, refusals;
  beforeAll(async () => {
    reached = [];
    refusals = [];
    site = await startHttpServer(answer);
    forbidden = createServer((socket) =>
      socket
        .on('error', () => undefined)
        .once('data', (data) => {
          reached.push(String(data));
          socket.destroy();
        }),
    );
    await once(forbidden.listen(0, '127.0.0.1'), 'listening');
    other = `127.0.0.1:${forbidden.address().port}`;
    udp = createSocket('udp4').on('message', () => reached.push('UDP'));
    await once(udp.bind(0, '127.0.0.1'), 'listening');
    remote = kind === 'browserless' ? await startFakeBrowserlessSessions() : undefined;
    browser = new Browser({
      memoryMb: 1024,
      allowHosts: [site.host],
      ...(remote && { path: 'off', ...remote.options }),
    });
    session = await browser.openSession({ onRefusal: (url, message) => refusals.push([url.href, message]) });
  });
  beforeEach(async () => {
    page = await session.context.newPage();
    await page.goto(site.url);
  });
  afterEach(async () => {
    await Promise.all(session.context.pages().map((each) => each.close()));
    expect(reached.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser.close();
    forbidden.close();
    udp.close();
    await Promise.all([site.close(), remote?.close()]);
  });

  const run = (script, to) => page.evaluate(`{ const to = ${JSON.stringify(to)}; ${script}; 0 }`);
  const refused = (url, words = 'WEB_ALLOW_HOSTS') =>
    until(() => expect(refusals).toContainEqual([url, expect.stringContaining(words)]));
  const openSocket = (url) =>
    page.evaluate(`new Promise((resolve) => Object.assign(new WebSocket("${url}"), {
      onmessage: ({ data }) => resolve(data), onerror: () => resolve('failed') }))`);

  it('checks every kind of request', async () => {
    for (const [name, script] of Object.entries(REQUESTS)) {
      await run(script, `http://${other}/${name}`);
      await refused(`http://${other}/${name}`);
    }
  });

  // Browserless shakes hands with an https host before it asks us, and then sends no request.
  it.each(['http://localhost', 'http://0x7f.1', ...(kind === 'chromium' ? ['https://127.0.0.1'] : [])])(
    'fails a page from %s, and does not show the refusal as its text',
    async (start) => {
      const url = new URL(`${start}:${forbidden.address().port}/`);
      await expect(page.goto(url.href)).rejects.toThrow('net::ERR_');
      await refused(url.href, url.hostname);
    },
  );

  it('lets no WebSocket reach another host', async () => {
    expect(await openSocket(`ws://${other}/`)).toBe('failed');
    expect(await openSocket(`wss://${other}/`)).toBe('failed');
  });

  it('lets neither WebRTC nor WebTransport out', async () => {
    const udpHost = `127.0.0.1:${udp.address().port}`;
    const urls = [`stun:${udpHost}`, `turn:${udpHost}`, `turn:${other}?transport=tcp`];
    const outcomes = await page.evaluate(`Promise.allSettled([
      Promise.resolve().then(() => new WebTransport("https://${udpHost}/").ready),
      new Promise((resolve) => {
        const peer = new RTCPeerConnection({ iceServers: [{ urls: ${JSON.stringify(urls)}, username: 'a', credential: 'b' }] });
        peer.onicegatheringstatechange = () => peer.iceGatheringState === 'complete' && resolve();
        peer.createDataChannel('a');
        peer.setLocalDescription();
      }),
    ]).then((all) => all.map(({ status }) => status))`);
    expect(outcomes).toEqual(['rejected', remote ? 'rejected' : 'fulfilled']);
  });

  it.each([`file://${__filename}`, 'chrome://version/', 'view-source:SITE'])(
    'keeps a page from %s',
    async (url) => {
      const to = url.replace('SITE', site.url);
      await run(
        `${REQUESTS.frame}; open(to); add("iframe", { src: "/redirect?to=" + to }); location = to`,
        to,
      );
      await expect(page.evaluate(`fetch(${JSON.stringify(to)})`)).rejects.toThrow('Failed to fetch');
      await until(() => expect(site.requests.map(({ query }) => query.to)).toContain(to));
      const frames = session.context.pages().flatMap((each) => each.frames());
      expect(frames.map((frame) => frame.url())).not.toContain(to);
      expect(page.url()).toBe(`${site.url}/`);
    },
  );

  it('passes cookies and a large upload to an allowed host', async () => {
    expect(await page.evaluate('document.cookie')).toBe('a=1; b=2');
    const upload = `fetch('/size', { method: 'POST', body: new Blob([new Uint8Array(5e6)]) }).then((r) => r.text())`;
    expect(await page.evaluate(upload)).toBe('5000000');
  });

  if (kind === 'chromium') {
    it('passes a WebSocket to an allowed host', async () => {
      expect(await openSocket(`ws://${site.host}/socket`)).toBe('hi');
    });
  } else {
    it('says that WebSockets and downloads do not work', async () => {
      expect(await openSocket(`ws://${site.host}/socket`)).toBe('failed');
      await refused(`ws://${site.host}/socket`, 'WebSockets are blocked');
      await run('location = to', '/file');
      await refused(`${site.url}/file`, 'Use web download');
    });
  }
});
