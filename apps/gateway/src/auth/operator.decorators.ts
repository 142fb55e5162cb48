import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Identity, Role } from '@world/admin-api';
import type { FastifyRequest } from 'fastify';

/** Who holds the admin key. No operator can have this name. */
export const ADMIN_KEY_HOLDER: Identity = { name: 'admin key', role: 'admin' };

/** The least role for a route. Without it, a viewer may `GET`, and anything else takes an admin. */
export const Requires = Reflector.createDecorator<Role>();

export const CurrentOperator = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<FastifyRequest>().operator,
);
