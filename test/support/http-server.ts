import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

/**
 * A loopback server for fakes and pages. `handle(request, response)` gets `{method, path, query, searchParams, headers, body, json}`,
 * and every request is kept in `requests`.
 */
export async function startHttpServer(handle) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const url = new URL(`http://loopback${incoming.url}`);
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const request = {
      method: incoming.method,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      searchParams: url.searchParams,
      headers: incoming.headers,
      body,
      get json() {
        return JSON.parse(body.toString());
      },
    };
    requests.push(request);
    server.emit('received', request);
    await handle(request, response);
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 8192 }), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    url: `http://${host}`,
    requests,
    /** Resolves with the next request, once its body has arrived. */
    nextRequest: async () => (await once(server, 'received'))[0],
    /** A client that uses a connection again first waits for a timer, which a test's clock may never fire. */
    endKeepAlive: () => void (server.maxRequestsPerSocket = 1),
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

export function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}
