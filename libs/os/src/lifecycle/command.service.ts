import { Injectable } from '@nestjs/common';
import { sleep } from '@world/common';
import { Settings } from '@world/config';
import { interrupted, type Invocation, notRun, type Outcome } from '@world/jobs';
import { Store } from '@world/store';
import type { Entry } from '../catalogue';
import { type Account, KeyPolicy, outOfScope, Refusal, StorageQuota } from '../policy';
import { Metrics } from '../telemetry';
import { checkInput } from './input-check';
import { type Cancellation, JobEmitter, type JobHandle } from './job-handle';
import type { JobRecord } from './job-record';
import { Launcher } from './launcher';
import { Ledger, type Repeat } from './ledger';
import { type CommandRequest, type Submission, submissionOf } from './submission';

const POLL_MS = { first: 20, longest: 400 };

/** The one way to start a command. Whatever comes through here meets the key's brakes, the ledger and the audit. */
@Injectable()
export class CommandService {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly policy: KeyPolicy,
    private readonly quota: StorageQuota,
    private readonly ledger: Ledger,
    private readonly launcher: Launcher,
    private readonly metrics: Metrics,
  ) {}

  /** Rejects, with what `Refusal.from` knows, only if this call started nothing. A denial is an outcome like any other. */
  async submit(request: CommandRequest): Promise<JobHandle> {
    const submission = submissionOf(request, this.settings, this.store.installationId);
    const job = new JobEmitter(submission.invocation, this);
    await this.store.onBehalfOf(request.account.id, () => this.admit(job, submission));
    return job;
  }

  /** Says why the command is out of scope or malformed, if it is, and runs nothing. */
  check(request: CommandRequest): Outcome | undefined {
    return this.findFault(submissionOf(request, this.settings, this.store.installationId));
  }

  /** Starts a held job, if its key still may. Gives nothing if another decision came first. */
  async approve(held: Invocation, account: Account, entry: Entry): Promise<JobHandle | undefined> {
    const invocation = { ...held, approved: true, createdAt: Date.now() };
    const job = new JobEmitter(invocation, this);
    const decision = await this.policy
      .decide(account, entry, invocation, true)
      .finally(() => this.quota.release(invocation));
    if (decision.kind === 'deny') {
      if (!(await this.ledger.record(invocation, 'reject', decision.outcome))) return undefined;
      job.emit({ type: 'ended', outcome: decision.outcome });
    } else {
      if (!(await this.ledger.update(invocation, 'approve'))) return undefined;
      await this.start(job, { account, entry, invocation, keys: {} });
    }
    return job;
  }

  /** No brake applies to stopping work. */
  cancel(invocation: Invocation): Promise<Cancellation> {
    return this.launcher.cancel(invocation);
  }

  async keep(invocation: Invocation): Promise<boolean> {
    try {
      if (!this.ledger.hasRow(invocation) && (await this.quota.reserve(invocation))) {
        await this.ledger.keep(invocation);
      }
      return this.ledger.hasRow(invocation);
    } catch {
      return false;
    } finally {
      this.quota.release(invocation);
    }
  }

  find(id: string): Promise<JobRecord | undefined> {
    return this.ledger.find(id);
  }

  /** Resolves when every command that this process looks after has ended. */
  idle(): Promise<void> {
    return this.launcher.idle();
  }

  /** The job that a request with this key would be given, if there is one. */
  async findByKey(idempotencyKey: string): Promise<JobRecord | undefined> {
    return (await this.ledger.findRepeat({ request: idempotencyKey }))?.of;
  }

  private async admit(job: JobEmitter, submission: Submission): Promise<void> {
    const { account, entry, invocation, keys } = submission;
    const stores = keys.request !== undefined || account.needsLedger(entry, invocation);
    try {
      const fault = this.findFault(submission);
      const decision = fault
        ? ({ kind: 'deny', outcome: fault } as const)
        : await this.policy.decide(account, entry, invocation, stores);

      // Whatever has changed since, a repeat is told what became of the first job.
      const repeat = await (decision.kind === 'hold' || (decision.kind === 'run' && decision.mayStore)
        ? this.ledger.open(invocation, decision.kind === 'hold' ? 'held' : 'queued', keys)
        : this.ledger.findRepeat(fault ? { request: keys.request } : keys));
      if (repeat) return await this.join(job, submission, repeat);

      if (decision.kind === 'run') await this.start(job, submission);
      else if (decision.kind === 'hold') this.follow(job, submission, { state: 'held' });
      else if (decision.outcome.status === 'denied') await this.stop(job, decision.outcome);
      // A malformed command was neither run nor denied, so it is not audited.
      else job.emit({ type: 'ended', outcome: decision.outcome });
    } finally {
      this.quota.release(invocation);
    }
  }

  private findFault({ account, entry, invocation }: Submission): Outcome | undefined {
    return account.allows(entry)
      ? checkInput(invocation.input, entry, this.settings.redactor)
      : outOfScope(invocation);
  }

  /** The budget comes after the row, so that of two repeats that race, only one is charged. */
  private async start(
    job: JobEmitter,
    { account, entry, invocation, live, isAbandoned }: Submission,
  ): Promise<void> {
    if (this.ledger.hasRow(invocation) && (await isAbandoned?.())) {
      return this.stop(job, notRun('Its client had left.'));
    }

    const { charge, denial } = await this.policy.charge(account, entry, invocation);
    if (denial) return this.stop(job, denial);
    invocation.charge = charge;
    if (charge && !(await this.ledger.update(invocation, 'charge'))) {
      await this.policy.refund(invocation);
      return this.stop(job, notRun('It was cancelled.'));
    }
    await this.launcher.launch(invocation, entry, (event) => job.emit(event), live);
  }

  private async stop(job: JobEmitter, intended: Outcome): Promise<void> {
    const outcome = await this.ledger.end(job.invocation, 'callOff', intended);
    this.metrics.countOutcome(job.invocation, outcome);
    job.emit({ type: 'ended', outcome });
  }

  private async join(job: JobEmitter, submission: Submission, { kind, of: first }: Repeat): Promise<void> {
    [job.invocation, job.replay] = [first.invocation, kind];
    // The agent is about to get the outcome itself, so it need not also be told of it.
    if (kind === 'resend') await this.store.notices.markAwaited(job.id).catch(() => {});
    this.follow(job, submission, first);
  }

  /** A job's replies go to the process that launches it, so any other has to read the ledger. */
  private follow(
    job: JobEmitter,
    submission: Submission,
    { state, outcome }: Pick<JobRecord, 'state' | 'outcome'>,
  ): void {
    if (outcome) return job.emit({ type: 'ended', outcome });
    if (state === 'held') job.emit({ type: 'held' });
    job.poll = async (signal) => {
      let record: JobRecord | undefined;
      for (let pauseMs = POLL_MS.first; !record?.outcome; pauseMs = Math.min(pauseMs * 2, POLL_MS.longest)) {
        await sleep(pauseMs, signal);
        record = await this.ledger.find(job.id).catch(() => undefined);
      }
      signal.throwIfAborted();
      if (job.replay && record.isCalledOff) await this.takeOver(job, submission);
      else job.emit({ type: 'ended', outcome: record.outcome });
    };
  }

  /** The job that a repeat waited for never ran, so the repeat gets its own try. */
  private async takeOver(job: JobEmitter, submission: Submission): Promise<void> {
    const next = new JobEmitter(submission.invocation, this);
    job.poll = undefined;
    try {
      await this.admit(next, submission);
      [job.invocation, job.replay] = [next.invocation, next.replay];
      next.subscribe((event) => job.emit(event));
    } catch (error) {
      const cause = Refusal.from(error, 'Sending it again is safe.')?.message ?? String(error);
      job.emit({ type: 'ended', outcome: interrupted(submission.invocation, cause) });
    }
  }
}
