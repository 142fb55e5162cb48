import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { Settings } from '@world/config';
import { type BullmqDispatcher, Dispatcher } from '@world/jobs';
import { QueueNames } from '@world/os';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { basicPassword, requireBearer } from '../auth/credentials';
import { Keyring } from '../auth/keyring';
import { requireRole } from '../auth/roles';
import { sendError } from '../http/error.filter';

const PATH = '/admin/queues';
const WITHOUT_REDIS =
  'Bull Board shows queues in Redis. This gateway has no REDIS_URL and runs jobs itself; see "world audit".\n';

/** Bull Board, behind the admin key. It brings its own routes, which Nest's guards do not reach. */
@Injectable()
export class QueueBoard implements OnModuleInit {
  constructor(
    private readonly settings: Settings,
    private readonly dispatcher: Dispatcher,
    private readonly queues: QueueNames,
    private readonly keyring: Keyring,
    private readonly http: HttpAdapterHost,
  ) {}

  onModuleInit(): void {
    this.http.httpAdapter.getInstance<FastifyInstance>().register(async (scope) => {
      scope.addHook('onRequest', (request, reply) => this.authenticate(request, reply));
      if (!this.settings.jobs.redisUrl) return void scope.get(PATH, () => WITHOUT_REDIS);
      const { mountBullBoard } = await import('./bull-board.js');
      await mountBullBoard(scope, PATH, this.dispatcher as BullmqDispatcher, () => this.queues.list());
    });
  }

  private async authenticate(
    request: FastifyRequest,
    reply: FastifyReply,
  ): Promise<FastifyReply | undefined> {
    try {
      const { identity } = await this.keyring.requireHolder(basicPassword(request) ?? requireBearer(request));
      requireRole(request, identity);
      return undefined;
    } catch (error) {
      sendError(
        error,
        reply.header('www-authenticate', 'Basic realm="World Interface: any name, and the admin key"'),
      );
      return reply;
    }
  }
}
