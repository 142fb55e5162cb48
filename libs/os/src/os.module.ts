import { type DynamicModule, Logger, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '@world/config';
import { Consumer, Dispatcher, InProcessJobs, openBullmqConsumer, openBullmqDispatcher } from '@world/jobs';
import { Store } from '@world/store';
import { BuiltinsModule, createAgent, createCorrector } from './builtins';
import { CatalogueModule, type EnvironmentFactory, type LoadedPlugin } from './catalogue';
import { InboxModule } from './inbox';
import { JobProcessor, LifecycleModule } from './lifecycle';
import { PolicyModule } from './policy';
import { SpendingModule } from './spending';
import { createPipes, SubcommandsModule } from './subcommands';
import { TelemetryModule } from './telemetry';
import { TimersModule } from './timers';
import { JOB_PROCESSOR, QUEUE_CHOICE, type QueueChoice, QueueWorkers, WorkerModule } from './worker';

const SHARED = [
  InboxModule,
  LifecycleModule,
  PolicyModule,
  SpendingModule,
  SubcommandsModule,
  TelemetryModule,
  TimersModule,
  WorkerModule,
];

export interface OsOptions {
  /** The queues whose jobs this process runs. Without Redis it runs all of them. */
  queues?: QueueChoice;
  /** Used instead of the plugins that the settings name. */
  plugins?: readonly LoadedPlugin[];
}

/** The core that gateways and workers share. Both can start commands. */
@Module({ imports: [BuiltinsModule, ...SHARED], exports: SHARED })
export class OsModule implements OnApplicationShutdown {
  constructor(private readonly store: Store) {}

  static forRoot(
    settings: Settings,
    builtIn: EnvironmentFactory,
    { queues, plugins }: OsOptions = {},
  ): DynamicModule {
    const { redisUrl, queueDepth, skippedQueues } = settings.jobs;
    const log = new Logger('Redis');
    const openDispatcher = () =>
      redisUrl ? openBullmqDispatcher(redisUrl, queueDepth, log) : new InProcessJobs(queueDepth);
    const openConsumer = (inProcess: InProcessJobs) =>
      redisUrl ? openBullmqConsumer(redisUrl, log) : inProcess;
    const runsJobs = queues !== undefined || !redisUrl;
    const forJobs = [
      { provide: Consumer, useFactory: openConsumer, inject: [Dispatcher] },
      { provide: QUEUE_CHOICE, useValue: queues ?? { except: skippedQueues } },
      { provide: JOB_PROCESSOR, useExisting: JobProcessor },
      QueueWorkers,
    ];
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Store, useFactory: () => Store.open(settings.storage) },
      { provide: Dispatcher, useFactory: openDispatcher },
      ...(runsJobs ? forJobs : []),
    ];
    const environments = (_: Settings, store: Store) => [
      ...builtIn(settings, store),
      createCorrector(settings),
      createPipes(),
      createAgent(settings, runsJobs),
    ];
    const imports = [CatalogueModule.forRoot(environments, plugins)];
    return { module: OsModule, global: true, imports, providers, exports: providers };
  }

  onApplicationShutdown(): Promise<void> {
    return this.store.close();
  }
}
