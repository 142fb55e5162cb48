import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { ApiError } from '../http/api-error';
import { requireBearer } from './credentials';
import { Keyring } from './keyring';

@Injectable()
export class AgentGuard implements CanActivate {
  constructor(private readonly keyring: Keyring) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const key = requireBearer(request);
    request.account = await this.keyring.accountOf(key);
    if (request.account) return true;
    throw new ApiError(401, 'invalid_api_key', await this.faultOf(key));
  }

  private async faultOf(key: string): Promise<string> {
    const holder = await this.keyring.holderOf(key);
    if (!holder) return 'Incorrect API key.';
    return `That is ${holder.id ? "an operator's token" : 'the admin key'}; this route takes an agent's key.`;
  }
}
