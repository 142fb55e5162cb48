import { type DynamicModule, Logger, Module, type Provider } from '@nestjs/common';
import type { JobsSettings } from '@world/config';
import { Consumer, Dispatcher, InProcessJobs, openBullmqConsumer, openBullmqDispatcher } from '@world/jobs';
import { JobHandler } from './execution/job-handler';
import { QUEUE_CHOICE, type QueueChoice, QueueWorkers } from './execution/queue-workers';

/** Chooses the adapter, and which sides of the queues this process has. */
@Module({})
export class QueuesModule {
  /** With Redis, a gateway only dispatches. Without, it is its own worker. */
  static forGateway({ redisUrl, queueDepth }: JobsSettings): DynamicModule {
    if (redisUrl) {
      return withProviders([
        {
          provide: Dispatcher,
          useFactory: () => openBullmqDispatcher(redisUrl, queueDepth, new Logger('Redis')),
        },
      ]);
    }
    return withProviders([
      { provide: Dispatcher, useFactory: () => new InProcessJobs(queueDepth) },
      { provide: Consumer, useExisting: Dispatcher },
      ...workers({}),
    ]);
  }

  static forWorker(redisUrl: string, choice: QueueChoice): DynamicModule {
    return withProviders([
      { provide: Consumer, useFactory: () => openBullmqConsumer(redisUrl, new Logger('Redis')) },
      ...workers(choice),
    ]);
  }
}

function workers(choice: QueueChoice): Provider[] {
  return [{ provide: QUEUE_CHOICE, useValue: choice }, JobHandler, QueueWorkers];
}

function withProviders(providers: Provider[]): DynamicModule {
  return { module: QueuesModule, global: true, providers, exports: providers };
}
