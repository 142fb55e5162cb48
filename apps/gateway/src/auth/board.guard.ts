import { Injectable } from '@nestjs/common';
import type { Identity } from '@world/admin-api';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { sendError } from '../http/error.filter';
import { basicPassword, requireBearer } from './credentials';
import { Keyring } from './keyring';
import { isRead, requireRole } from './roles';
import { crossSiteError, SameOrigin } from './same-origin';
import { SessionCookie } from './session-cookie';
import { SignIns } from './sign-ins';

const CHALLENGE = `Basic realm="World Interface: any name, and the admin key or an operator's token"`;

/** What `AdminGuard` is to the admin routes, for Bull Board. It also takes Basic, since the board has no sign-in page. */
@Injectable()
export class BoardGuard {
  constructor(
    private readonly keyring: Keyring,
    private readonly signIns: SignIns,
    private readonly cookie: SessionCookie,
    private readonly sameOrigin: SameOrigin,
  ) {}

  /** A Fastify hook. It sends a refusal itself, since Bull Board's error handler would make it a 500. */
  async admit(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply | undefined> {
    try {
      request.operator = (await this.bySession(request)) ?? (await this.byKey(request, reply));
      requireRole(request, request.operator);
      return undefined;
    } catch (error) {
      sendError(error, reply);
      return reply;
    }
  }

  /** The cookie comes before Basic, which a browser keeps sending after somebody else has signed in. */
  private async bySession(request: FastifyRequest): Promise<Identity | undefined> {
    const session = this.cookie.read(request);
    const holder = session && (await this.signIns.holderOf(session));
    if (!holder) return undefined;

    this.sameOrigin.require(request);
    // The board's page cannot add the console's header, so the browser has to vouch for it.
    if (!isRead(request) && this.sameOrigin.senderOf(request) !== 'own') {
      throw crossSiteError("A change that relies on the cookie must come from Bull Board's own page.");
    }
    request.isSignedIn = true;
    return holder.identity;
  }

  private async byKey(request: FastifyRequest, reply: FastifyReply): Promise<Identity> {
    const password = basicPassword(request);
    if (password && !isRead(request)) this.sameOrigin.require(request);
    try {
      return (await this.keyring.requireHolder(password ?? requireBearer(request))).identity;
    } catch (error) {
      reply.header('www-authenticate', CHALLENGE);
      throw error;
    }
  }
}
