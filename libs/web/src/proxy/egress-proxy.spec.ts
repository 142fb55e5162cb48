import { startHttpServer } from '@test/support/http-server';
import { makeTempDir, removeDir } from '@test/support/temp';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { HostAllowlist } from '../fetch/host-allowlist';
import { EgressProxy } from './egress-proxy';

describe('EgressProxy', () => {
  let dir, site, other, proxy, notices;
  beforeEach(async () => {
    dir = makeTempDir();
    site = await startHttpServer(({ path, body }, response) => {
      if (path === '/silent') return;
      response.writeHead(200, { 'set-cookie': ['a=1', 'b=2'], connection: 'close, x-hop', 'x-hop': '1' });
      response.end(`got ${body}`);
    });
    other = await startHttpServer((_, response) => response.end());
    notices = [];
    const allowHosts = [site.host, named(site), named(other)];
    proxy = new EgressProxy({
      guard: () => new HostAllowlist(allowHosts, [site.host, named(site)]),
      onRefusal: (message) => notices.push(message),
      maxConnections: 8,
    });
    await proxy.listen(join(dir, 'proxy'));
  });
  afterEach(async () => {
    proxy.close();
    await Promise.all([site.close(), other.close()]);
    removeDir(dir);
  });

  const named = ({ host }) => host.replace('127.0.0.1', 'localhost');
  const head = (line, ...headers) =>
    [`${line} HTTP/1.1`, 'Host: other.test', ...headers, '', ''].join('\r\n');
  function open(bytes) {
    const client = connect(join(dir, 'proxy'));
    client.write(bytes);
    return client;
  }
  const ask = (bytes) => text(open(bytes));

  it('forwards a request, without what was meant for the proxy', async () => {
    const headers = [
      'Proxy-Authorization: a',
      'Connection: x-hop, content-length',
      'X-Hop: 1',
      'Content-Length: 2',
    ];
    const answer = await ask(`${head(`DELETE http://${named(site)}/a?b=c`, ...headers)}hi`);
    expect(answer).toMatch(/^HTTP\/1.1 200 [^]*a=1\r\nset-cookie: b=2[^]*got hi/);
    expect(answer).not.toMatch(/x-hop/i);
    expect(site.requests).toMatchObject([{ path: '/a', query: { b: 'c' } }]);
    expect(site.requests[0].headers).toEqual({
      host: named(site),
      'content-length': '2',
      connection: 'close',
    });
  });

  it('forwards a body of unknown length', async () => {
    const request = head(`DELETE ${site.url}/`, 'Transfer-Encoding: chunked');
    expect(await ask(`${request}2\r\nhi\r\n0\r\n\r\n`)).toContain('got hi');
  });

  it('makes a tunnel, with the bytes that came early', async () => {
    expect(await ask(head(`CONNECT ${site.host}`) + head('GET /'))).toMatch(/established[^]*got /);
  });

  it('takes one request on a connection', async () => {
    await ask(head(`GET ${site.url}/`).repeat(3));
    expect(site.requests).toHaveLength(1);
  });

  it('refuses what either list lacks, and says so', async () => {
    for (const line of [
      `GET ${other.url}/`,
      `CONNECT ${other.host}`,
      `GET http://${site.host}@${other.host}/`,
    ]) {
      expect(await ask(head(line))).toMatch(
        new RegExp(`^HTTP/1.1 403 [^]*${other.host} .*SHELL_ALLOW_HOSTS`),
      );
    }
    expect(await ask(head(`CONNECT ${named(other)}`))).toMatch(/403 [^]*WEB_ALLOW_HOSTS/);
    expect(notices).toEqual([other.host, other.host, other.host, named(other)].map(expect.stringContaining));
    expect(other.requests).toEqual([]);
  });

  it.each(['GET /', 'GET ftp://a.test/', 'CONNECT a.test', 'CONNECT a.test:99999'])(
    'refuses %s',
    async (line) => {
      expect(await ask(head(line))).toContain('This proxy takes');
    },
  );

  it('says when a listed host is down', async () => {
    await site.close();
    expect(await ask(head(`GET ${site.url}/`))).toMatch(/^HTTP\/1.1 502 [^]*ECONNREFUSED/);
  });

  it('ends its connections when it is closed', async () => {
    const client = open(head(`GET ${site.url}/silent`)).resume();
    await site.nextRequest();
    proxy.close();
    await once(client, 'close');
  });
});
