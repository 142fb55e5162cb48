import { repeat } from '@world/common';
import { type Job as BullJob, DelayedError, Queue, UnrecoverableError, type Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { once } from 'node:events';
import type { Consumer, JobHandler, QueueLimits } from '../consumer';
import type { OutputChunk } from '../job';
import { contentOf, type Outcome } from '../outcome';
import { RunningJobs } from '../running-jobs';
import { FairWorker } from './fair-worker';
import { startHeartbeat } from './heartbeat';
import { takeLease } from './lease';
import { PromptWorker } from './prompt-worker';
import { CANCEL_CHANNEL, type JobData, LOCK_MS, lossOf, type Reply } from './protocol';
import { connect, type JobsLog, listen, PATIENT, promptly, reportHealth, requireWritable } from './redis';

const KEPT = { count: 1000, age: 3600 };
const WORKER_OPTIONS = {
  lockDuration: LOCK_MS,
  lockRenewTime: LOCK_MS / 3,
  stalledInterval: 2000,
  maxStalledCount: 2,
  runRetryDelay: 500,
  removeOnComplete: KEPT,
  removeOnFail: KEPT,
};
const TEMPORARY = { removeOnComplete: { count: 0 }, removeOnFail: { count: 0 } };
/** What BullMQ keeps of a queue that has no jobs, and for how long that outlives the only worker of one. */
const QUEUE_KEYS = ['meta', 'id', 'events', 'marker'];
const TEMPORARY_KEYS_MS = 60_000;
const REASON_CHARACTERS = 500;
/** In tries and not in time, so that it stretches when the workers are slow. */
const LEFT_TO_OTHERS = { tries: 30, askAgainMs: 50 };

/** Files a command that did not succeed under "failed", where an operator looks for it. */
class CommandFailed extends UnrecoverableError {
  constructor(outcome: Outcome) {
    const { status, exitCode, reason, notice } = outcome;
    const parts = [contentOf(outcome).trimEnd(), exitCode && `Exit code ${exitCode}`, reason, notice];
    super(`${status}: ${parts.filter(Boolean).join('\n').slice(-REASON_CHARACTERS)}`);
    this.stack = this.message;
  }
}

/** Takes jobs from BullMQ, and publishes their output and ending to the gateway that waits. */
export class BullmqConsumer implements Consumer {
  private readonly redis: Redis;
  private readonly cancellations: Redis;
  private readonly workers: { worker: Worker; drainsLast: boolean }[] = [];
  private readonly cleanUps: (() => unknown)[] = [];
  private readonly running = new RunningJobs();
  /** A cancellation can arrive just ahead of its job. */
  private readonly cancelled = new LRUCache<string, true>({ max: 1000, ttl: LOCK_MS });

  constructor(
    url: string,
    private readonly log: JobsLog,
  ) {
    this.redis = connect(url, PATIENT).setMaxListeners(0);
    reportHealth(this.redis, log);
    this.cancellations = listen(url, CANCEL_CHANNEL, (id) => {
      this.cancelled.set(id, true);
      this.running.cancel(id);
    });
  }

  /** Gives a new consumer a moment to connect. Redis may well be down, which is no reason not to start. */
  async settle(): Promise<this> {
    await promptly(this.redis, once(this.redis, 'ready')).catch(() => {});
    return this;
  }

  consume<Payload>(queue: string, limits: QueueLimits, handler: JobHandler<Payload>): void {
    const { concurrency, spare, totalConcurrency, rate, drainsLast = false, isTemporary } = limits;
    const processor = (job: BullJob<JobData<Payload>>, token?: string) =>
      this.process(
        job,
        token!,
        limits,
        handler,
        () => worker instanceof FairWorker && worker.endTurn(job.data),
      );
    const options = {
      ...WORKER_OPTIONS,
      ...(isTemporary && TEMPORARY),
      connection: this.redis,
      concurrency,
      limiter: rate && { max: rate.count, duration: rate.periodMs },
      autorun: false as const,
    };
    const worker: Worker<JobData<Payload>, Outcome> = spare
      ? new FairWorker(queue, processor, options, limits)
      : new PromptWorker(queue, processor, options);
    worker.on('error', (error) => this.warn(queue, error));
    worker.on('failed', (job, error) => {
      if (job && !(error instanceof CommandFailed)) {
        this.reply(job, { id: job.id!, ending: { loss: lossOf(error.message) } });
      }
    });
    this.workers.push({ worker, drainsLast });
    if (isTemporary) this.expireWithProcess(worker);
    this.cleanUps.push(startHeartbeat(this.redis, worker, (error) => this.warn(queue, error)));
    this.limitAcrossWorkers(queue, totalConcurrency)
      .then(() => worker.run())
      .catch((error: unknown) => this.warn(queue, error));
  }

  requireReady(): Promise<void> {
    return requireWritable(this.redis);
  }

  async drain(): Promise<void> {
    // A gentle close waits for Redis, which is worth it only while there is something to report.
    const force = this.redis.status !== 'ready' && this.running.size === 0;
    this.running.drain();
    for (const isLast of [false, true]) {
      const workers = this.workers.filter(({ drainsLast }) => drainsLast === isLast);
      await Promise.all(workers.map(({ worker }) => worker.close(force)));
    }
  }

  close(): Promise<void> {
    for (const cleanUp of this.cleanUps) cleanUp();
    for (const { worker } of this.workers) void worker.close(true);
    this.redis.disconnect();
    this.cancellations.disconnect();
    return Promise.resolve();
  }

  private async process<Payload>(
    job: BullJob<JobData<Payload>>,
    token: string,
    limits: QueueLimits,
    handler: JobHandler<Payload>,
    leaveSlot: () => unknown,
  ): Promise<Outcome> {
    const id = job.id!;
    const { payload, live } = job.data;
    const freeLease = await this.startOrDelay(job, token, limits);
    const { controller, markLong, remove } = this.running.add(id);
    if (this.cancelled.has(id)) controller.abort();

    const emit = live ? (chunk: OutputChunk) => this.reply(job, { id, chunk }) : undefined;
    const endTurn = () => {
      markLong();
      leaveSlot();
      freeLease?.();
      this.reply(job, { id, turnEnded: true });
    };
    const outcome = await handler({ id, payload }, { signal: controller.signal, emit, endTurn }).finally(
      () => {
        remove();
        freeLease?.();
      },
    );
    // Ahead of BullMQ's bookkeeping, which the agent need not wait for, and which an emptied Redis would refuse.
    this.reply(job, { id, ending: { outcome } });
    if (outcome.status === 'ok') return outcome;

    await job.updateData({ ...job.data, failure: outcome }).catch(() => {});
    throw new CommandFailed(outcome);
  }

  /** A job that must wait for its turn or for another worker goes back to the queue, so that it holds no slot. */
  private async startOrDelay(
    job: BullJob<JobData>,
    token: string,
    { leavesToOthers }: QueueLimits,
  ): Promise<(() => void) | undefined> {
    const { serialKey } = job.data;
    const waits = job.attemptsStarted <= LEFT_TO_OTHERS.tries && !!leavesToOthers?.(serialKey);
    if (!serialKey && !waits) return undefined;
    const applicant = { id: job.id!, since: job.timestamp, token, waits };
    const answer = serialKey
      ? await takeLease(this.redis, job.queueQualifiedName, serialKey, applicant)
      : LEFT_TO_OTHERS;
    if ('free' in answer) return answer.free;
    await job.moveToDelayed(Date.now() + answer.askAgainMs, token);
    throw new DelayedError();
  }

  /** The limit lives in Redis, so it is set again and again in case Redis was emptied. */
  private async limitAcrossWorkers(name: string, limit: number | undefined): Promise<void> {
    const queue = new Queue(name, { connection: this.redis, skipMetasUpdate: true }).on('error', () => {});
    const warn = (error: unknown) => this.warn(name, error);
    const apply = async () =>
      void (await (limit ? queue.setGlobalConcurrency(limit) : queue.removeGlobalConcurrency()));
    this.cleanUps.push(() => queue.close());
    if (limit) this.cleanUps.push(repeat(2000, apply, warn));
    await apply().catch(warn);
  }

  private expireWithProcess(worker: Worker): void {
    const renew = async () => {
      await Promise.all(QUEUE_KEYS.map((key) => this.redis.pexpire(worker.toKey(key), TEMPORARY_KEYS_MS)));
    };
    this.cleanUps.push(repeat(LOCK_MS, renew, (error) => this.warn(worker.name, error)));
  }

  private reply(job: BullJob<JobData>, reply: Reply): void {
    // The gateway's sweep finds an ending that it missed.
    this.redis.publish(job.data.replyTo, JSON.stringify(reply)).catch(() => {});
  }

  private warn(queue: string, error: unknown): void {
    if (this.redis.status === 'ready') this.log.warn(`Queue ${queue}: ${String(error)}`);
  }
}
