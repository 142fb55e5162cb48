import { Inject, Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { messageOf, repeat } from '@world/common';
import { Settings, StartupError } from '@world/config';
import { Consumer, type Invocation, type JobHandler } from '@world/jobs';
import type { Environment } from '@world/sdk';
import { Store } from '@world/store';
import { publicationOf, queueOf, Registry } from '../catalogue';
import { Pins } from './pins';

export const JOB_PROCESSOR = Symbol('job processor');
export const QUEUE_CHOICE = Symbol('queue choice');

export interface QueueChoice {
  /** Default: all. */
  only?: readonly string[];
  except?: readonly string[];
}

const PUBLISH_EVERY_MS = 1000;
const STILL_HERE_EVERY_MS = 10_000;

/** Starts the environments that this process serves, takes their queues, and tells gateways about them. */
@Injectable()
export class QueueWorkers implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger('Worker');
  private readonly served: Environment[];
  private readonly published = new Map<string, { digest: string; at: number }>();
  private stopPublishing?: () => void;

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly consumer: Consumer,
    @Inject(JOB_PROCESSOR) private readonly processor: { handle: JobHandler<Invocation> },
    private readonly pins: Pins,
    registry: Registry,
    @Inject(QUEUE_CHOICE) choice: QueueChoice,
  ) {
    const { only, except = [] } = choice;
    const names = registry.environments.map(queueOf);
    // These must go on working where the shell is switched off.
    requireQueues([...names, 'shell'], '--queues', only ?? []);
    requireQueues([...names, 'shell'], '--except', except);
    // A worker that takes only some queues may not know all that the shared settings name.
    if (!only) {
      requireQueues([...names, 'shell'], 'WORLD_CONCURRENCY', [...settings.jobs.concurrency.keys()]);
      requireQueues([...names, 'shell'], 'WORLD_RATE_LIMITS', [...settings.jobs.rateLimits.keys()]);
    }
    const isIn = (list: readonly string[], queue: string) =>
      list.some((name) => queue === name || queue.startsWith(`${name}.`));
    this.served = registry.environments.filter(
      (environment) => (!only || isIn(only, queueOf(environment))) && !isIn(except, queueOf(environment)),
    );
  }

  get queues(): string[] {
    return this.served.map(queueOf);
  }

  async onModuleInit(): Promise<void> {
    await Promise.all(this.served.map((environment) => this.start(environment)));
    for (const environment of this.served) this.consume(environment);
    if (!this.settings.jobs.redisUrl) return;
    await this.publish();
    this.stopPublishing = repeat(
      PUBLISH_EVERY_MS,
      () => this.publish(),
      (error) => this.logger.debug(String(error)),
    );
  }

  async onModuleDestroy(): Promise<void> {
    this.stopPublishing?.();
    await this.consumer.close();
    await Promise.allSettled(this.served.map(async (environment) => environment.stop?.()));
  }

  private consume(environment: Environment): void {
    const { workerConcurrency, concurrency, rateLimits } = this.settings.jobs;
    const { name, commands, concurrency: ownConcurrency = Infinity, spareConcurrency } = environment;
    const queue = queueOf(environment);
    const total = concurrency.get(queue);
    const limits = {
      concurrency: Math.min(total ?? ownConcurrency, workerConcurrency),
      spare: spareConcurrency,
      totalConcurrency: total,
      rate: rateLimits.get(queue),
      drainsLast: queue !== name,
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
      // A worker that has yet to reach an MCP server must not hide the tools that another has found there.
      const yieldsSince = environment.commands.length === 0 ? at - 2 * STILL_HERE_EVERY_MS : undefined;
      await this.store.environments.publish({ ...publication, seen_at: at }, yieldsSince);
      this.published.set(publication.name, { digest: publication.digest, at });
    }
  }
}

function requireQueues(known: readonly string[], place: string, named: readonly string[]): void {
  const unknown = named.filter((name) => !known.includes(name));
  if (unknown.length > 0) {
    throw new StartupError(
      `${place} names no such queue as ${unknown.join(' or ')}. The queues are: ${[...new Set(known)].join(', ')}.`,
    );
  }
}
