import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

const BUILT = join(__dirname, '../../../console');
/** As in the console's Vite configuration. */
const NONCE_PLACEHOLDER = '__CSP_NONCE__';

const policyWith = (nonce: string) =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

/** The console's built files. They hold no data, so anyone may load them. Every address gets the same page. */
export async function serveConsole(scope: FastifyInstance): Promise<void> {
  scope.addHook('onRequest', (_request, reply, done) => {
    void reply.headers({ 'x-content-type-options': 'nosniff', 'referrer-policy': 'same-origin' });
    done();
  });
  // Their names hold a hash of their content.
  await scope.register(fastifyStatic, {
    root: join(BUILT, 'assets'),
    prefix: '/console/assets/',
    immutable: true,
    maxAge: '1y',
    decorateReply: false,
  });
  scope.get('/console', sendPage).get('/console/*', sendPage);
}

async function sendPage(_request: FastifyRequest, reply: FastifyReply): Promise<string> {
  const page = await readFile(join(BUILT, 'index.html'), 'utf8');
  const nonce = randomBytes(16).toString('base64');
  void reply.type('text/html; charset=utf-8').headers({
    'content-security-policy': policyWith(nonce),
    'cache-control': 'no-store',
  });
  return page.replaceAll(NONCE_PLACEHOLDER, nonce);
}
