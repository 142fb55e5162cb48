import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { ApiError } from '../http/api-error';
import { requireBearer } from './credentials';
import { Keyring } from './keyring';
import { ADMIN_KEY_HOLDER } from './operator.decorators';

/** Takes only a bearer key. A browser resends Basic credentials by itself, at any site's bidding. */
@Injectable()
export class AdminGuard implements CanActivate {
  constructor(private readonly keyring: Keyring) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    await this.requireAdmin(requireBearer(request));
    request.operator = ADMIN_KEY_HOLDER;
    return true;
  }

  async requireAdmin(key: string): Promise<void> {
    if (this.keyring.isAdmin(key)) return;
    if (await this.keyring.accountOf(key)) {
      throw new ApiError(
        403,
        'admin_key_required',
        "That is an agent's key; this route takes WORLD_ADMIN_KEY.",
      );
    }
    throw new ApiError(401, 'invalid_api_key', 'Incorrect admin key.');
  }
}
