import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { sendJson, startHttpServer } from '../support/http-server';
import { createAnswerer } from './mcp-tools';

/** An `mcpServers` entry that starts the fake over stdio. */
export const STDIO_FAKE = { command: process.execPath, args: [join(__dirname, 'mcp-tools.js')] };

/** The fake over Streamable HTTP at `/mcp`, and over the older SSE transport at `/sse`. Set `status` to fail every request. */
export async function startFakeMcpServer({ token } = {}) {
  let refusal = { status: 404, body: '' };
  const sessions = new Set();
  let events;
  const answer = createAnswerer({ notify() {} });

  async function streamable({ method, headers, body }, response) {
    if (method !== 'POST') return response.writeHead(405).end();
    const message = JSON.parse(body);
    const session = message.method === 'initialize' ? randomUUID() : headers['mcp-session-id'];
    if (message.method === 'initialize') sessions.add(session);
    if (!sessions.has(session)) return response.writeHead(refusal.status).end(refusal.body);
    if (message.params?.name === 'crash') return response.destroy();
    const reply = await answer(message);
    return reply
      ? sendJson(response, 200, reply, { 'mcp-session-id': session })
      : response.writeHead(202).end();
  }

  const fake = await startHttpServer(async (request, response) => {
    if (fake.status) return response.writeHead(fake.status).end();
    if (token && request.headers.authorization !== `Bearer ${token}`) {
      return sendJson(response, 401, { error: `Bad ${request.headers.authorization}` });
    }
    if (request.path === '/mcp') return streamable(request, response);
    if (request.path === '/sse' && request.method === 'GET') {
      events = response.writeHead(200, { 'content-type': 'text/event-stream' });
      return events.write('event: endpoint\ndata: /messages\n\n');
    }
    if (request.path !== '/messages') return response.writeHead(405).end();
    response.writeHead(202).end();
    const reply = await answer(request.json);
    if (reply) events.write(`data: ${JSON.stringify(reply)}\n\n`);
  });
  return Object.assign(fake, {
    forgetSessions(status = 404, body = '') {
      sessions.clear();
      refusal = { status, body };
    },
    callsOf: (tool) =>
      fake.requests.filter((request) => request.body.length > 0 && request.json.params?.name === tool),
  });
}
