import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import { Store } from '@world/store';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { hash } from 'node:crypto';
import { bearerOf } from './credentials';
import { LIFE_SECONDS } from './sign-ins';

/** The cookie that carries a browser's session. */
@Injectable()
export class SessionCookie {
  /** A browser shares a host's cookies among its ports, so each installation has a name of its own. */
  private readonly name: string;

  constructor(
    private readonly settings: Settings,
    store: Store,
  ) {
    this.name = `world_session_${hash('sha256', store.installationId).slice(0, 8)}`;
  }

  /** A bearer key was sent on purpose and the cookie was not, so a request with both has no session. */
  read(request: FastifyRequest): string | undefined {
    return bearerOf(request) ? undefined : parseCookie(request.headers.cookie ?? '')[this.name];
  }

  set(reply: FastifyReply, session: string): void {
    this.write(reply, session, LIFE_SECONDS.session);
  }

  clear(reply: FastifyReply): void {
    this.write(reply, '', 0);
  }

  private write(reply: FastifyReply, value: string, maxAge: number): void {
    const secure = this.isHttps(reply.request);
    const attributes = { maxAge, secure, path: '/', httpOnly: true, sameSite: 'strict' } as const;
    reply.header('set-cookie', stringifySetCookie(this.name, value, attributes));
  }

  /** `Origin` comes first: a browser may use a private HTTP address although the public one has TLS. */
  private isHttps({ headers }: FastifyRequest): boolean {
    const signs = headers.origin
      ? [headers.origin]
      : [headers['x-forwarded-proto'], this.settings.server.publicUrl];
    return signs.some((sign) => /^https/i.test(String(sign)));
  }
}
