import {
  type DynamicModule,
  Logger,
  Module,
  type OnApplicationShutdown,
  type Provider,
} from '@nestjs/common';
import { type JobsSettings, Settings } from '@world/config';
import {
  Consumer,
  Dispatcher,
  InProcessJobs,
  type Invocation,
  type JobHandler,
  openBullmqConsumer,
  openBullmqDispatcher,
} from '@world/jobs';
import { Store } from '@world/store';
import { BuiltinsModule, createCorrector } from './builtins';
import { CatalogueModule, type EnvironmentFactory } from './catalogue';
import { JobProcessor, LifecycleModule } from './lifecycle';
import { PolicyModule } from './policy';
import { TelemetryModule } from './telemetry';
import { JOB_HANDLER, QUEUE_CHOICE, type QueueChoice, QueueWorkers } from './worker';

/** Closes the store after everything that uses it. */
@Module({})
class InfrastructureModule implements OnApplicationShutdown {
  constructor(private readonly store: Store) {}

  static forRoot(settings: Settings): DynamicModule {
    const { redisUrl, queueDepth } = settings.jobs;
    const openDispatcher = () =>
      redisUrl
        ? openBullmqDispatcher(redisUrl, queueDepth, new Logger('Redis'))
        : new InProcessJobs(queueDepth);
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Store, useFactory: () => Store.open(settings.storage) },
      { provide: Dispatcher, useFactory: openDispatcher },
    ];
    return { module: InfrastructureModule, global: true, providers, exports: providers };
  }

  onApplicationShutdown(): Promise<void> {
    return this.store.close();
  }
}

/** What gateways and workers both stand on. Either can start commands. */
@Module({})
export class OsModule {
  /** `queues` are those whose jobs this process runs. Without Redis it runs all of them. */
  static forRoot(settings: Settings, builtIn: EnvironmentFactory, queues?: QueueChoice): DynamicModule {
    const shared = [LifecycleModule, PolicyModule, TelemetryModule];
    const providers = queues || !settings.jobs.redisUrl ? workerProviders(settings.jobs, queues ?? {}) : [];
    return {
      module: OsModule,
      global: true,
      imports: [
        InfrastructureModule.forRoot(settings),
        CatalogueModule.forRoot((_, store) => [...builtIn(settings, store), createCorrector(settings)]),
        BuiltinsModule,
        ...shared,
      ],
      providers,
      exports: [...shared, ...providers],
    };
  }
}

function workerProviders({ redisUrl }: JobsSettings, choice: QueueChoice): Provider[] {
  const handlerOf =
    (processor: JobProcessor): JobHandler<Invocation> =>
    ({ payload }, controls) =>
      processor.handle(payload, controls);
  return [
    redisUrl
      ? { provide: Consumer, useFactory: () => openBullmqConsumer(redisUrl, new Logger('Redis')) }
      : { provide: Consumer, useExisting: Dispatcher },
    { provide: QUEUE_CHOICE, useValue: choice },
    { provide: JOB_HANDLER, useFactory: handlerOf, inject: [JobProcessor] },
    QueueWorkers,
  ];
}
