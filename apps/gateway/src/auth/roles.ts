import { hasRole, type Identity, type Role } from '@world/admin-api';
import type { FastifyRequest } from 'fastify';
import { ApiError } from '../http/api-error';

export function isRead({ method }: FastifyRequest): boolean {
  return method === 'GET' || method === 'HEAD';
}

export function requireRole(
  request: FastifyRequest,
  { name, role }: Identity,
  needed: Role = isRead(request) ? 'viewer' : 'admin',
): void {
  if (hasRole(role, needed)) return;
  // By this code a client knows that the key itself is good, and passes the message on.
  throw new ApiError(403, 'denied', `This takes the role ${needed}, and ${name} has the role ${role}.`);
}
