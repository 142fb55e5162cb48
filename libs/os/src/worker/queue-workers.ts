import {
  Inject,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  type OnModuleInit,
} from '@nestjs/common';
import { messageOf, repeat } from '@world/common';
import { Settings, StartupError } from '@world/config';
import { Consumer, type Invocation, type JobHandler, type QueueLimits } from '@world/jobs';
import type { Environment } from '@world/sdk';
import { Store } from '@world/store';
import { publicationOf, queueOf, Registry } from '../catalogue';
import { Timers } from '../timers';
import { Pins } from './pins';
import { isChosen, type QueueChoice, requireKnownQueues } from './queue-choice';

export const JOB_PROCESSOR = Symbol('job processor');
export const QUEUE_CHOICE = Symbol('queue choice');

const PUBLISH_EVERY_MS = 1000;
const STILL_HERE_EVERY_MS = 10_000;

/** Starts the environments that this process serves, takes their queues and those of timers, and tells gateways about them. */
@Injectable()
export class QueueWorkers implements OnModuleInit, OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Worker');
  private readonly published = new Map<string, { digest: string; at: number }>();
  private served: Environment[] = [];
  private stopPublishing?: () => void;

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly consumer: Consumer,
    @Inject(JOB_PROCESSOR) private readonly processor: { handle: JobHandler<Invocation> },
    private readonly pins: Pins,
    private readonly timers: Timers,
    private readonly registry: Registry,
    @Inject(QUEUE_CHOICE) private readonly choice: QueueChoice,
  ) {}

  get queues(): string[] {
    return this.allQueues().filter((queue) => isChosen(queue, this.choice));
  }

  async onModuleInit(): Promise<void> {
    requireKnownQueues(this.allQueues(), this.choice, this.settings);
    const { queues } = this;
    this.served = this.registry.environments.filter((environment) => queues.includes(queueOf(environment)));
    await Promise.all(this.served.map((environment) => this.start(environment)));
    for (const environment of this.served) this.consume(environment);
    for (const queue of this.timerQueues()) {
      this.consumer.consume(queue, this.limitsOf(queue), this.timers.process);
    }
    if (!this.settings.jobs.redisUrl) return;
    await this.publish();
    this.stopPublishing = repeat(
      PUBLISH_EVERY_MS,
      () => this.publish(),
      (error) => this.logger.debug(String(error)),
    );
  }

  onApplicationBootstrap(): void {
    this.timers.start(this.timerQueues());
  }

  async onModuleDestroy(): Promise<void> {
    this.stopPublishing?.();
    this.timers.stop();
    await this.consumer.close();
    await Promise.allSettled(this.served.map(async (environment) => environment.stop?.()));
  }

  private allQueues(): string[] {
    return [...this.registry.environments.map(queueOf), ...this.timers.queues];
  }

  private timerQueues(): string[] {
    return this.timers.queues.filter((queue) => isChosen(queue, this.choice));
  }

  private limitsOf(queue: string, ownConcurrency = Infinity): QueueLimits {
    const { workerConcurrency, concurrency, rateLimits } = this.settings.jobs;
    const total = concurrency.get(queue);
    return {
      concurrency: Math.min(total ?? ownConcurrency, workerConcurrency),
      totalConcurrency: total,
      rate: rateLimits.get(queue),
    };
  }

  private consume(environment: Environment): void {
    const { workerConcurrency } = this.settings.jobs;
    const { name, commands, concurrency, spareConcurrency } = environment;
    const queue = queueOf(environment);
    const limits = {
      ...this.limitsOf(queue, concurrency),
      spare: spareConcurrency,
      drainsLast: queue !== name,
      leavesToOthers: environment.leavesToOthers?.bind(environment),
    };
    const handle = this.processor.handle.bind(this.processor);
    // Whatever comes there has a slot already: on the worker that passed it on, or that of the script that started it.
    const ownLimits = { concurrency: workerConcurrency, drainsLast: true, isTemporary: true };
    const openOwn = (own: string) => this.consumer.consume(own, ownLimits, handle);
    const isSerial = commands.some(({ serial }) => serial);
    this.consumer.consume(queue, limits, isSerial ? this.pins.routing(queue, handle, openOwn) : handle);
  }

  private async start(environment: Environment): Promise<void> {
    try {
      await environment.start?.();
    } catch (cause) {
      const reason = this.settings.redactor.hide(messageOf(cause));
      throw new StartupError(`The ${environment.name} environment cannot start: ${reason}`);
    }
  }

  private async publish(): Promise<void> {
    for (const environment of this.served) {
      const publication = publicationOf(environment);
      const last = this.published.get(publication.name);
      const at = Date.now();
      if (last?.digest === publication.digest && at - last.at < STILL_HERE_EVERY_MS) continue;
      const yieldsSince = offersNothing(environment) ? at - 2 * STILL_HERE_EVERY_MS : undefined;
      await this.store.environments.publish({ ...publication, seen_at: at }, yieldsSince);
      this.published.set(publication.name, { digest: publication.digest, at });
    }
  }
}

/** A worker that has yet to reach an MCP server, or has no browser, must not hide what another one has. */
function offersNothing(environment: Environment): boolean {
  return environment.commands.every(({ needs }) => needs && environment.leavesToOthers?.());
}
