import { type DynamicModule, Module } from '@nestjs/common';
import { type Settings, StartupError } from '@world/config';
import { builtInEnvironments } from '@world/environments';
import { CoreModule, type QueueChoice, QueuesModule } from '@world/os';
import { HealthServer } from './health.server';

@Module({ providers: [HealthServer] })
export class WorkerModule {
  static forRoot(settings: Settings, choice: QueueChoice): DynamicModule {
    const { redisUrl } = settings.jobs;
    if (!redisUrl) {
      throw new StartupError('A worker needs REDIS_URL. Without Redis, "world serve" runs jobs itself.');
    }
    return {
      module: WorkerModule,
      imports: [CoreModule.forRoot(settings, builtInEnvironments), QueuesModule.forWorker(redisUrl, choice)],
    };
  }
}
