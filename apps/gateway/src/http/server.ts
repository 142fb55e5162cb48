import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { Settings } from '@world/config';
import type { Log } from '@world/os';
import type { FastifyReply } from 'fastify';
import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isRead } from '../auth/roles';
import { BodyBudget } from './body-budget';
import { sendError } from './error.filter';
import { spareLongBodies } from './read-bytes';

const PROBES = ['/healthz', '/readyz'];
const OPERATORS_ROUTES = /^\/(admin|metrics)\b/;
const CONSOLE_FILES = /^\/console\b/;

/** Fastify, set to take requests as clients really send them, and to log each with its id. */
export function createServer(settings: Settings, log: Log): FastifyAdapter {
  const adapter = new FastifyAdapter({
    requestTimeout: 120_000,
    forceCloseConnections: true,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 300 },
    rewriteUrl: ({ url = '/' }: IncomingMessage) =>
      url.includes('//') ? url.replace(/^[^?]*/, (path) => path.replace(/\/+/g, '/')) : url,
    genReqId: requestIdOf,
    frameworkErrors: (error: unknown, _request: unknown, reply: FastifyReply) => sendError(error, reply),
  });

  const server = adapter.getInstance();
  spareLongBodies(server.server);
  // Routes read their own bodies, after the key is checked. That also spares Fastify's parser, a tenth of a turn's cost.
  for (const method of ['POST', 'PUT', 'PATCH', 'DELETE']) {
    server.addHttpMethod(method, { hasBody: false, overrideExisting: true });
  }
  server.addHook('onRequest', (request, reply, done) => {
    reply.raw.setHeader('x-request-id', request.id);
    if (OPERATORS_ROUTES.test(request.url)) reply.raw.setHeader('cache-control', 'no-store');
    done();
  });
  server.addHook('onResponse', (request, reply, done) => {
    // The route and not the URL, which may hold a picture's secret address or a key in the wrong place.
    const route = request.routeOptions.url;
    const line = {
      requestId: request.id,
      method: request.method,
      route,
      status: reply.statusCode,
      ms: Math.round(reply.elapsedTime),
      key: request.account?.name,
      operator: request.operator?.name,
    };
    log.lines[isRoutine(reply, route) ? 'debug' : 'info'](line, 'request');
    done();
  });
  server.decorate('bodyBudget', new BodyBudget(settings.server.bodiesMb));
  server.decorateRequest('account');
  server.decorateRequest('operator');
  server.decorateRequest('isSignedIn');
  return adapter;
}

/** Probes, and what an open console fetches every few seconds, would crowd all else out of the log. */
function isRoutine({ request, statusCode }: FastifyReply, route = ''): boolean {
  if (PROBES.includes(route)) return true;
  return isRead(request) && statusCode < 400 && (request.isSignedIn || CONSOLE_FILES.test(route));
}

function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.-]{1,64}$/.test(given) ? given : randomUUID();
}
