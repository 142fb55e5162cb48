import { Injectable, type OnApplicationBootstrap, Optional } from '@nestjs/common';
import type { DoctorCheck } from '@world/admin-api';
import { Settings } from '@world/config';
import { builtInEnvironments } from '@world/environments';
import { Consumer } from '@world/jobs';
import { queueOf, QueueWorkers, Registry } from '@world/os';
import type { Environment } from '@world/sdk';
import { Store } from '@world/store';
import { hash } from 'node:crypto';
import { checkEnvironments, describeSandbox } from './environment.checks';
import { toReport } from './examine';
import { checkModels } from './model.check';

/** The text of a worker's outcome, as JSON. */
export interface WorkerReport {
  queues: string[];
  /** The environments that it has from plugins. */
  plugins: string[];
  checks: DoctorCheck[];
}

/**
 * Checks the models and environments of the queues that this process takes, since only it has their settings. Workers
 * that take the same queues share one more for this, where a check does not wait behind agents' jobs.
 */
@Injectable()
export class WorkerChecks implements OnApplicationBootstrap {
  private underWay?: Promise<WorkerReport>;

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly registry: Registry,
    // A gateway with Redis has neither.
    @Optional() private readonly workers?: QueueWorkers,
    @Optional() private readonly consumer?: Consumer,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!this.workers || !this.consumer) return;
    const { queues } = this.workers;
    const queue = `doctor.${hash('sha1', queues.toSorted().join()).slice(0, 12)}`;
    this.consumer.consume(queue, { concurrency: this.settings.jobs.workerConcurrency }, async () => {
      // Those who ask at the same time share one answer, since a check may start a browser.
      this.underWay ??= this.report(queues).finally(() => (this.underWay = undefined));
      return { status: 'ok', output: [{ text: JSON.stringify(await this.underWay) }], hints: [] };
    });
    await this.store.environments.addCheckQueue(queue);
  }

  private async report(queues: string[]): Promise<WorkerReport> {
    const isServed = (environment: Environment) => queues.includes(queueOf(environment));
    const running = this.registry.environments.filter(isServed);
    const plugins = running.filter((environment) => this.registry.isPlugin(queueOf(environment)));
    // These are new instances, since a check may stop the environment that it checks. The running shell is described
    // below instead.
    const builtIn = builtInEnvironments(this.settings, this.store).filter(
      (environment) => isServed(environment) && environment.name !== 'shell',
    );
    const checks = await Promise.all([
      checkModels(this.settings, queues),
      checkEnvironments([...builtIn, ...plugins]),
    ]);
    void Promise.allSettled(builtIn.map(async (environment) => environment.stop?.()));
    return {
      queues,
      plugins: plugins.map(({ name }) => name),
      checks: toReport(this.settings, [...checks, describeSandbox(running) ?? []].flat()),
    };
  }
}
