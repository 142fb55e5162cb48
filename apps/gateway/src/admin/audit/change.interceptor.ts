import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { Settings } from '@world/config';
import { AuditTrail, type Change } from '@world/os';
import { Store } from '@world/store';
import type { FastifyRequest } from 'fastify';
import { concatMap, type Observable } from 'rxjs';
import { isRead } from '../../auth/roles';
import { findAgent } from '../find-agent';
import { type Call, DESCRIPTIONS, WITHOUT_A_ROW } from './route-changes';

/** Audits each change that an operator makes through a route, before the reply. One with no description gets its method and path. */
@Injectable()
export class ChangeInterceptor implements NestInterceptor {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly audit: AuditTrail,
  ) {}

  intercept(
    context: ExecutionContext,
    next: CallHandler,
  ): Observable<unknown> | Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const route = `${request.method} ${request.routeOptions.url!.replace(/:\w+/g, ':')}`;
    const isAudited = isRead(request) ? route in DESCRIPTIONS : !WITHOUT_A_ROW.has(route);
    return isAudited ? this.audited(route, request, next) : next.handle();
  }

  private async audited(route: string, request: FastifyRequest, next: CallHandler) {
    const params = Object.values(request.params as Record<string, string>);
    // Looked up first, since the route may delete it.
    const agent = route.includes(' /admin/agents/:') ? await this.agentOf(params[0]!) : undefined;
    const record = (result: unknown = {}) => {
      const call = { params, body: this.withoutSecrets(request.body), result } as Call;
      const change = DESCRIPTIONS[route]?.(call) ?? plainChangeOf(request);
      return this.audit.addChange(request.operator!.name, { ...agent, ...change });
    };

    if (request.method !== 'GET') {
      return next.handle().pipe(concatMap((result: unknown) => record(result).then(() => result)));
    }
    // A download is sent while its route runs, and counts even if it is broken off.
    if (agent) await record();
    return next.handle();
  }

  private async agentOf(id: string): Promise<Pick<Change, 'key' | 'agent'> | undefined> {
    const agent = await findAgent(this.store, id);
    return agent && { key: agent.account, agent: agent.name };
  }

  /** Before a text is cut, which could leave a part of a secret that is no longer known as one. */
  private withoutSecrets(body: unknown): Call['body'] {
    const hide = (value: unknown) => (typeof value === 'string' ? this.settings.redactor.hide(value) : value);
    return Object.fromEntries(Object.entries(body ?? {}).map(([name, value]) => [name, hide(value)]));
  }
}

/** Nothing is known of what the query or the body holds, so they are left out. */
function plainChangeOf({ method, url }: FastifyRequest): Change {
  return { action: method.toLowerCase(), ran: `${method} ${url.split('?')[0]}` };
}
