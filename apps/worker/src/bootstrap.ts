import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import type { Settings } from '@world/config';
import { Consumer } from '@world/jobs';
import { Log, type QueueChoice, QueueWorkers, Timers } from '@world/os';
import { HealthServer } from './health.server';
import { WorkerModule } from './worker.module';

export interface RunningWorker {
  queues: string[];
  /** Takes no more jobs, and resolves when those that it holds have ended. */
  drain(): Promise<void>;
  /** Stops now. Other workers find what is left. */
  close(): Promise<void>;
}

export async function startWorker(settings: Settings, choice: QueueChoice): Promise<RunningWorker> {
  const options = { abortOnError: false, logger: new Log(settings) };
  const app = await NestFactory.createApplicationContext(WorkerModule.forRoot(settings, choice), options);
  return {
    queues: app.get(QueueWorkers).queues,
    drain() {
      app.get(HealthServer).isDraining = true;
      app.get(Timers).stop();
      return app.get(Consumer).drain();
    },
    close: () => app.close(),
  };
}
