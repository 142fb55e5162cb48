import { type DynamicModule, Module } from '@nestjs/common';
import { type Settings, StartupError } from '@world/config';
import { builtInEnvironments } from '@world/environments';
import { OsModule, type QueueChoice } from '@world/os';
import { RunsModule } from '@world/runs';
import { WebhooksModule } from '@world/webhooks';
import { DoctorModule } from '@world/doctor';
import { HealthServer } from './health.server';

@Module({ imports: [RunsModule, WebhooksModule, DoctorModule], providers: [HealthServer] })
export class WorkerModule {
  static forRoot(settings: Settings, choice: QueueChoice): DynamicModule {
    if (!settings.jobs.redisUrl) {
      throw new StartupError('A worker needs REDIS_URL. Without Redis, "world serve" runs jobs itself.');
    }
    return {
      module: WorkerModule,
      imports: [OsModule.forRoot(settings, builtInEnvironments, { queues: choice })],
    };
  }
}
