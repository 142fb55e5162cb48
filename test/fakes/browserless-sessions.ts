import { makeTempDir } from '@test/support/temp';
import { findTool } from '@test/support/tools';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, STATUS_CODES } from 'node:http';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';

/**
 * Browserless's WebSocket endpoint. Each connection gets a real Chromium, started with the `launch` arguments, that
 * ends with it. `maxTimeoutMs` is the most that a hosted plan allows.
 */
export async function startFakeBrowserlessSessions({ maxTimeoutMs = Infinity, concurrent = 10 } = {}) {
  const token = 'browserless-test-token';
  const queries = [];
  const clients = new Set();
  const endings = [];
  const server = createServer().on('upgrade', async ({ url, headers }, client) => {
    const { pathname, searchParams } = new URL(url, 'http://loopback');
    const query = Object.fromEntries(searchParams);
    const refuse = (status) =>
      client.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Length: 0\r\n\r\n`);
    queries.push(query);
    client.on('error', () => undefined);
    if (query.token !== token) return refuse(401);
    if (pathname !== '/') return refuse(404);
    if (Number(query.timeout) > maxTimeoutMs) return refuse(400);
    if (clients.size >= concurrent) return refuse(429);

    clients.add(client);
    const chromium = startChromium(JSON.parse(query.launch ?? '{}').args ?? []);
    endings.push(
      once(client, 'close')
        .catch(() => undefined)
        .then(() => clients.delete(client))
        .then(chromium.end),
    );
    const endpoint = await chromium.endpoint;
    const upstream = connect(endpoint.port, endpoint.hostname).on('error', () => client.destroy());
    const lines = Object.entries({ ...headers, host: endpoint.host }).map(
      ([name, value]) => `${name}: ${value}\r\n`,
    );
    upstream.write(`GET ${endpoint.pathname} HTTP/1.1\r\n${lines.join('')}\r\n`);
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endSessions = () => {
    for (const client of clients) client.destroy();
    return Promise.all(endings);
  };
  return {
    queries,
    endSessions,
    options: { browserlessToken: token, browserlessUrl: `http://127.0.0.1:${server.address().port}` },
    async close() {
      server.close();
      await endSessions();
    },
  };
}

function startChromium(args) {
  const dir = makeTempDir();
  const child = spawn(
    findTool('chromium'),
    [
      ...['--headless', '--no-sandbox', '--disable-gpu', '--no-first-run', '--no-startup-window'],
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--remote-debugging-port=0',
      `--user-data-dir=${dir}`,
      ...args,
    ],
    { detached: true, stdio: ['ignore', 'ignore', 'pipe'], env: { ...process.env, TMPDIR: dir } },
  );
  const exited = once(child, 'exit');
  const endpoint = new Promise((resolve) => {
    createInterface(child.stderr).on('line', (line) => {
      const [url] = /ws:\/\/\S+/.exec(line) ?? [];
      if (url) resolve(new URL(url));
    });
  });
  const end = async () => {
    process.kill(-child.pid, 'SIGKILL');
    await exited;
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };
  return { endpoint, end };
}
