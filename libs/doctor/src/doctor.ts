import { Injectable } from '@nestjs/common';
import type { DoctorCheck } from '@world/admin-api';
import { withDeadline } from '@world/common';
import { Settings } from '@world/config';
import { contentOf, describeLoss, Dispatcher, type Ending } from '@world/jobs';
import { QueueNames } from '@world/os';
import { Store } from '@world/store';
import { randomUUID } from 'node:crypto';
import { checkDatabase } from './database.check';
import { describePlugins } from './environment.checks';
import { examine, failing, ok, TIMEOUT_SECONDS, toReport } from './examine';
import { mergeChecks } from './merge-checks';
import { checkRedis } from './redis.check';
import type { WorkerReport } from './worker-checks';

/** Long enough for a worker to say which of its checks ran out of time. */
const WORKER_SECONDS = TIMEOUT_SECONDS + 5;

/** Checks this process's database and Redis, and asks the workers to check the rest. */
@Injectable()
export class Doctor {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly dispatcher: Dispatcher,
    private readonly queueNames: QueueNames,
  ) {}

  async check(): Promise<DoctorCheck[]> {
    const checks = await Promise.all([
      examine('database', () => checkDatabase(this.settings, this.store)),
      examine('redis', () => checkRedis(this.settings)),
      this.checkWorkers().catch((error) => [{ subject: 'workers', ...failing(error) }]),
    ]);
    return mergeChecks(toReport(this.settings, checks.flat()));
  }

  private async checkWorkers(): Promise<DoctorCheck[]> {
    const asked = await Promise.allSettled(
      (await this.store.environments.checkQueues()).map((queue) => this.ask(queue)),
    );
    const reports = asked.flatMap((result) => (result.status === 'fulfilled' && result.value) || []);
    const failures = asked.flatMap((result) => (result.status === 'rejected' ? failing(result.reason) : []));
    const answered = new Set(reports.flatMap(({ queues }) => queues));
    const silent = (await this.queueNames.list()).filter((queue) => !answered.has(queue));
    const finding =
      silent.length > 0
        ? failing(
            `No worker answered for these queues, so their models and environments were not checked: ${silent.join(', ')}. Start one with "world worker", or add them to a worker's --queues.`,
          )
        : ok(
            this.settings.jobs.redisUrl
              ? 'A worker answered for every queue.'
              : 'The gateway runs every queue.',
          );
    const plugins = new Set(reports.flatMap((report) => report.plugins));
    return [
      ...[finding, ...failures].map((each) => ({ subject: 'workers', ...each })),
      ...reports.toSorted((a, b) => b.queues.length - a.queues.length).flatMap(({ checks }) => checks),
      ...(reports.length > 0 ? [describePlugins([...plugins])] : []),
    ];
  }

  /** Gives nothing if the workers of that queue have gone. */
  private async ask(queue: string): Promise<WorkerReport | undefined> {
    if (!(await this.dispatcher.hasWorker(queue))) return undefined;
    const job = { id: randomUUID(), queue, title: 'checks', payload: {}, live: false, priority: 0 };
    const late = () => new Error(`A worker gave no answer within ${WORKER_SECONDS} s.`);
    const ending = await withDeadline(
      { timeoutMs: WORKER_SECONDS * 1000, late },
      () => new Promise<Ending>((onEnd, fail) => void this.dispatcher.submit(job, { onEnd }).catch(fail)),
    );
    if ('outcome' in ending) return JSON.parse(contentOf(ending.outcome)) as WorkerReport;
    if (ending.loss !== 'no-worker') {
      throw new Error(`A worker's checks were lost. ${describeLoss(ending.loss, queue)}`);
    }
    await this.dispatcher.discard(job);
    return undefined;
  }
}
