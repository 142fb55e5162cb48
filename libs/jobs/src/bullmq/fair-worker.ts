import { repeat } from '@world/common';
import { DelayedError, Job, Worker, type WorkerOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import { randomUUID } from 'node:crypto';
import type { QueueLimits } from '../consumer';
import type { Outcome } from '../outcome';
import { type Candidate, type SlotKind, Slots } from '../slots';
import { Backlog } from './backlog';
import { JobMoves } from './job-moves';
import type { JobData } from './protocol';

const LOOK_EVERY_MS = 50;
/** Begin the lock tokens of the jobs that are started from here, by their kind of slot. */
const SPARE = 'spare:';
const FREED = 'freed:';

type QueuedJob<Payload> = Job<JobData<Payload>, Outcome>;

/**
 * A worker that shares its slots between groups. BullMQ fills the regular slots from the front of the queue, so the
 * right jobs are moved there just before a slot is freed. The spare slots are filled from here, and so are those
 * that jobs have left while they run on, which BullMQ still counts.
 */
export class FairWorker<Payload> extends Worker<JobData<Payload>, Outcome> {
  private readonly slots: Slots;
  private readonly backlog: Backlog;
  private readonly moves: JobMoves;
  private readonly spareWork = new Set<Promise<unknown>>();
  private takenByBullmq = 0;
  private inProcess = 0;
  private stopLooking?: () => void;

  constructor(
    queue: string,
    processor: (job: QueuedJob<Payload>, token?: string) => Promise<Outcome>,
    options: WorkerOptions & { connection: Redis; autorun: false },
    private readonly limits: QueueLimits,
  ) {
    super(queue, processor, options);
    this.slots = new Slots(limits);
    this.backlog = new Backlog(options.connection, this);
    this.moves = new JobMoves(options.connection, this);
  }

  endTurn(job: Candidate): void {
    this.slots.endTurn(job);
  }

  /** BullMQ waits only for the jobs that it took itself, and then stops renewing locks. */
  override async close(force = false): Promise<void> {
    if (!force && this.spareWork.size > 0) await Promise.all([this.pause(), this.spareWorkDone()]);
    await super.close(force);
  }

  protected override async callProcessJob(job: QueuedJob<Payload>, token: string): Promise<Outcome> {
    const kind = token.startsWith(SPARE) ? 'spare' : 'regular';
    const free = this.slots.take(kind, job.data);
    this.backlog.forget(job.id!);
    const taken = Number(kind === 'regular' && !token.startsWith(FREED));
    this.takenByBullmq += taken;
    // With no job in process, BullMQ fills every slot by itself.
    if (++this.inProcess === 1) {
      this.stopLooking = repeat(LOOK_EVERY_MS, () => this.track(this.fillSlot()), this.report);
    }
    let hasRun = true;
    try {
      return await super.callProcessJob(job, token);
    } catch (error) {
      hasRun = !(error instanceof DelayedError);
      throw error;
    } finally {
      const isBusy = this.slots.free('regular') <= 0 || !this.backlog.isEmpty;
      free();
      this.takenByBullmq -= taken;
      if (--this.inProcess === 0) this.stopLooking?.();
      // A group whose jobs all wait for a lease would otherwise be chosen again and again.
      if (kind === 'regular' && hasRun && isBusy) await this.lineUpNextJobs().catch(this.report);
    }
  }

  private async lineUpNextJobs(): Promise<void> {
    const next = this.slots.choose('regular', await this.backlog.jobs());
    if (next.length > 0) await this.moves.moveToFront(next.map(({ id }) => id));
  }

  private async fillSlot(): Promise<void> {
    if (!this.kindToFill()) return;
    const waiting = await this.backlog.jobs();
    // A regular slot may have been freed meanwhile, and a spare one must not be spent in its place.
    const kind = this.kindToFill();
    const [next] = kind ? this.slots.choose(kind, waiting) : [];
    const token = (kind === 'spare' ? SPARE : FREED) + randomUUID();
    if (!next || this.closing || this.paused) return;
    if (!(await this.moves.activate(next.id, token, this.limits.rate))) return;
    const job = await Job.fromId<JobData<Payload>, Outcome>(this, next.id);
    if (job) void this.track(this.processJob(job, token, () => false));
  }

  /** The kind of slot that is free, if BullMQ will not fill it. */
  private kindToFill(): SlotKind | undefined {
    if (this.slots.free('regular') > 0) return this.takenByBullmq < this.concurrency ? undefined : 'regular';
    return this.slots.free('spare') > 0 ? 'spare' : undefined;
  }

  private async track(work: Promise<unknown>): Promise<void> {
    const reported = work.catch(this.report);
    this.spareWork.add(reported);
    await reported;
    this.spareWork.delete(reported);
  }

  private async spareWorkDone(): Promise<void> {
    while (this.spareWork.size > 0) await Promise.all(this.spareWork);
  }

  private readonly report = (error: unknown) => void this.emit('error', error as Error);
}
