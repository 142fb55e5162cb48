import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { CONSOLE_HEADER, type Identity } from '@world/admin-api';
import type { FastifyRequest } from 'fastify';
import { ApiError } from '../http/api-error';
import { requireBearer } from './credentials';
import { Keyring } from './keyring';
import { Requires } from './operator.decorators';
import { isRead, requireRole } from './roles';
import { crossSiteError, SameOrigin } from './same-origin';
import { SessionCookie } from './session-cookie';
import { SignIns } from './sign-ins';

/** Takes a bearer key or the console's cookie, and checks the role. It ignores Basic, which is Bull Board's alone. */
@Injectable()
export class AdminGuard implements CanActivate {
  constructor(
    private readonly keyring: Keyring,
    private readonly signIns: SignIns,
    private readonly cookie: SessionCookie,
    private readonly sameOrigin: SameOrigin,
    private readonly reflector: Reflector,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const session = this.cookie.read(request);
    request.operator = session
      ? await this.requireSession(request, session)
      : (await this.keyring.requireHolder(requireBearer(request))).identity;
    request.isSignedIn = !!session;
    const needed = this.reflector.getAllAndOverride(Requires, [context.getHandler(), context.getClass()]);
    requireRole(request, request.operator, needed);
    return true;
  }

  private async requireSession(request: FastifyRequest, session: string): Promise<Identity> {
    this.sameOrigin.require(request);
    if (!isRead(request) && request.headers[CONSOLE_HEADER] === undefined) {
      throw crossSiteError(`A change that relies on the cookie must carry the header ${CONSOLE_HEADER}.`);
    }
    const holder = await this.signIns.holderOf(session);
    if (!holder) throw new ApiError(401, 'session_ended', 'This session has ended. Sign in again.');
    return holder.identity;
  }
}
