import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { hasRole } from '@world/admin-api';
import { Settings } from '@world/config';
import type { FastifyRequest } from 'fastify';
import { map, type Observable } from 'rxjs';
import { isRead } from './roles';

/**
 * Hides secrets in what operators below the role admin read, since a key in a task or in instructions would give them
 * more than their role. An admin edits those texts, and so gets them whole.
 */
@Injectable()
export class SecretsInterceptor implements NestInterceptor {
  constructor(private readonly settings: Settings) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    if (!isRead(request) || hasRole(request.operator!.role, 'admin')) return next.handle();
    return next.handle().pipe(map((reply: unknown) => this.hidden(reply)));
  }

  private hidden(value: unknown): unknown {
    if (typeof value === 'string') return this.settings.redactor.hide(value);
    if (Array.isArray(value)) return value.map((each) => this.hidden(each));
    // Such as a number, a picture or a stream.
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, this.hidden(each)]));
  }
}
