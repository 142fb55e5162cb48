import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { Settings } from '@world/config';
import { type BullmqDispatcher, Dispatcher } from '@world/jobs';
import { AuditTrail, type Change, QueueNames } from '@world/os';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { BoardGuard } from '../auth/board.guard';
import { isRead } from '../auth/roles';

const PATH = '/admin/queues';
const WITHOUT_REDIS =
  'Bull Board shows queues in Redis. This gateway has no REDIS_URL and runs jobs itself; see "world audit".\n';

/** Bull Board, for operators. It brings its own routes, which Nest's guards and interceptors do not reach. */
@Injectable()
export class QueueBoard implements OnModuleInit {
  constructor(
    private readonly settings: Settings,
    private readonly dispatcher: Dispatcher,
    private readonly queues: QueueNames,
    private readonly guard: BoardGuard,
    private readonly audit: AuditTrail,
    private readonly http: HttpAdapterHost,
  ) {}

  onModuleInit(): void {
    this.http.httpAdapter.getInstance<FastifyInstance>().register(async (scope) => {
      scope.addHook('onRequest', (request, reply) => this.guard.admit(request, reply));
      if (!this.settings.jobs.redisUrl) return void scope.get(PATH, () => WITHOUT_REDIS);

      scope.addHook('onSend', async (request, { statusCode }) => {
        if (!isRead(request) && statusCode < 400) {
          await this.audit.addChange(request.operator!.name, changeOf(request));
        }
      });
      const { mountBullBoard } = await import('./bull-board.js');
      await mountBullBoard(scope, PATH, this.dispatcher as BullmqDispatcher, () => this.queues.list());
    });
  }
}

/** Bull Board's routes end in their verb, as `/api/queues/:queueName/:jobId/retry` does. */
function changeOf({ routeOptions, params }: FastifyRequest): Change {
  const verb = routeOptions.url!.split('/').findLast((part) => !part.startsWith(':'))!;
  const target = Object.values(params as Record<string, string>).join(' ') || 'all queues';
  return { action: `queue.${verb}`, ran: `Bull Board: ${verb} ${target}` };
}
