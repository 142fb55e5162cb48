import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { Settings } from '@world/config';
import { interrupted, type Invocation, notRun, type Outcome } from '@world/jobs';
import { Store } from '@world/store';
import { type Decision, KeyPolicy, Refusal, StorageQuota } from '../policy';
import { Metrics } from '../telemetry';
import { Contents, SUBCOMMANDS, type SubcommandFactory } from '../worker';
import { decidedBy } from './decided-by';
import { type Cancellation, JobEmitter, type JobHandle } from './job-handle';
import type { JobRecord } from './job-record';
import { Launcher } from './launcher';
import { Ledger, type Repeat } from './ledger';
import { prepared } from './preparation';
import { Reviewer } from './reviewer';
import { type CommandRequest, type Submission, submissionOf } from './submission';

/** The one way to start a command. Whatever comes through here meets the key's policy, the ledger and the audit. */
@Injectable()
export class CommandService {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly policy: KeyPolicy,
    private readonly quota: StorageQuota,
    private readonly ledger: Ledger,
    private readonly launcher: Launcher,
    private readonly reviewer: Reviewer,
    private readonly metrics: Metrics,
    private readonly contents: Contents,
    private readonly modules: ModuleRef,
  ) {}

  /** Rejects, with what `Refusal.from` knows, only if this call started nothing. A denial is an outcome like any other. */
  async submit(request: CommandRequest): Promise<JobHandle> {
    let submission = submissionOf(request, this.settings, this.store);
    if (submission.entry.command?.prepare && !submission.fault) {
      const subcommands = this.modules.get<SubcommandFactory>(SUBCOMMANDS, { strict: false });
      // It may store something, and does so before the policy is applied.
      const fault = await this.policy.checkRoom(submission.invocation);
      submission = fault
        ? { ...submission, fault }
        : await prepared(request, submission, subcommands, this.settings, this.store);
    }
    const job = new JobEmitter(submission.invocation, this);
    await this.store.onBehalfOf(request.account.id, () => this.admit(job, submission));
    return job;
  }

  /** Says why the command is out of scope or malformed, if it is, and runs nothing. */
  check(request: CommandRequest): Outcome | undefined {
    return submissionOf(request, this.settings, this.store).fault;
  }

  /** For a caller with much input to take in first: gives the denial that `submit` would, audited, if there is one. */
  async precheck(request: CommandRequest): Promise<Outcome | undefined> {
    const submission = submissionOf(request, this.settings, this.store);
    const { invocation, fault } = submission;
    const decision = fault
      ? undefined
      : await this.policy.decide(submission, false).finally(() => this.quota.release(invocation));
    const refusal = decision?.kind === 'deny' ? decision.outcome : fault;
    if (refusal) await this.stop(new JobEmitter(invocation, this), refusal);
    return refusal;
  }

  /** Starts a held job, if its key still may. Gives nothing if another decision came first. */
  async approve(held: Submission, operator?: string): Promise<JobHandle | undefined> {
    const { invocation: decided, alongside } = decidedBy(operator, held.invocation);
    const invocation = { ...decided, approved: true, createdAt: Date.now() };
    const [job, submission] = [new JobEmitter(invocation, this), { ...held, invocation }];
    const decision = await this.policy.decide(submission, true).finally(() => this.quota.release(invocation));
    if (decision.kind !== 'deny') {
      if (!(await this.ledger.update(invocation, 'approve', alongside))) return undefined;
      await this.start(job, submission);
    } else {
      if (!(await this.ledger.record(invocation, 'reject', decision.outcome, alongside))) return undefined;
      job.emit({ type: 'ended', outcome: decision.outcome });
    }
    return job;
  }

  /** No rule applies to stopping work. */
  cancel(invocation: Invocation, operator?: string): Promise<Cancellation> {
    return this.launcher.cancel(invocation, operator);
  }

  async keep(invocation: Invocation): Promise<boolean> {
    if (!this.ledger.hasRow(invocation) && (await this.quota.reserve(invocation).catch(() => false))) {
      await this.ledger.keep(invocation).catch(() => {});
      this.quota.release(invocation);
    }
    return this.ledger.hasRow(invocation);
  }

  private async admit(job: JobEmitter, submission: Submission): Promise<void> {
    try {
      const entered = await this.enter(submission);
      if ('of' in entered) {
        [job.invocation, job.replay] = [entered.of.invocation, entered.kind];
        // The agent is about to get the outcome itself, so it need not also be told of it.
        if (entered.kind === 'resend') await this.store.notices.markAwaited(job.id).catch(() => {});
        await this.ledger.markShown(entered.of);
        this.follow(job, submission, entered.of);
      } else if (entered.kind === 'deny') await this.stop(job, entered.outcome);
      else if (entered.kind === 'held') this.follow(job, submission, { state: 'held' });
      else await this.start(job, submission);
    } catch (error) {
      this.contents.release(submission.invocation.unredacted);
      throw error;
    } finally {
      this.quota.release(submission.invocation);
    }
  }

  /** Gives it a row if it is to have one. Whatever has changed since, a repeat is told what became of the first job. */
  private async enter(submission: Submission): Promise<Decision | Repeat> {
    const { invocation, entry, wording, keys = {}, fault } = submission;
    const decision: Decision = fault
      ? { kind: 'deny', outcome: fault }
      : await this.policy.decide(submission, keys.request !== undefined);
    if (wording && decision.kind !== 'deny') {
      invocation.unredacted ??= await this.contents.putWording(wording, invocation.agent);
    }
    if (decision.kind === 'held' && entry.command?.review) {
      const repeat = await this.ledger.findRepeat(keys);
      if (repeat) return repeat;
      const objection = await this.reviewer.review(submission);
      if (objection) return { kind: 'deny', outcome: objection };
    }
    const repeat = await (decision.kind === 'held' || decision.kind === 'queued'
      ? this.ledger.open(invocation, decision.kind, keys)
      : this.ledger.findRepeat(keys));
    return repeat ?? decision;
  }

  /** The budget comes after the row, so that of two repeats that race, only one is charged. */
  private async start(job: JobEmitter, submission: Submission): Promise<void> {
    const { invocation, isAbandoned } = submission;
    if (this.ledger.hasRow(invocation) && (await isAbandoned?.())) {
      return this.stop(job, notRun('Its client had left.'));
    }
    const denial = await this.policy.charge(submission);
    if (denial) return this.stop(job, denial);
    if (invocation.charge && !(await this.ledger.update(invocation, 'charge'))) {
      await this.policy.refund(invocation);
      return this.stop(job, notRun('It was cancelled.'));
    }
    await this.launcher.launch(job, submission);
  }

  private async stop(job: JobEmitter, outcome: Outcome): Promise<void> {
    // A malformed command was neither run nor denied, so it is not audited.
    if (outcome.status === 'denied' || this.ledger.hasRow(job.invocation)) {
      outcome = await this.ledger.end(job.invocation, 'callOff', outcome);
      this.metrics.countOutcome(job.invocation, outcome);
    }
    this.contents.releaseInputOf(job.invocation);
    job.emit({ type: 'ended', outcome });
  }

  /** A job's replies go to the process that launches it, so any other has to read the ledger. */
  private follow(
    job: JobEmitter,
    submission: Submission,
    first: Pick<JobRecord, 'state' | 'awaits' | 'outcome'>,
  ): void {
    const end = (outcome: Outcome) => {
      this.contents.releaseInputOf(submission.invocation);
      job.emit({ type: 'ended', outcome });
    };
    if (first.outcome) return end(first.outcome);
    if (first.state === 'held') job.emit({ type: 'held' });
    if (first.state === 'suspended') job.emit({ type: 'suspended', awaits: first.awaits! });
    job.poll = async (signal) => {
      const record = await this.ledger.ending(job.id, signal);
      await this.ledger.markShown(record);
      if (!job.replay || !record.isCalledOff) return end(record.outcome);

      // The job that a repeat waited for never ran, so the repeat gets its own try.
      Object.assign(job, { invocation: submission.invocation, replay: undefined, poll: undefined });
      await this.admit(job, submission).catch((error: unknown) => {
        const cause = Refusal.from(error, '')?.message.trim() ?? String(error);
        job.emit({ type: 'ended', outcome: interrupted(job.invocation, cause) });
      });
      await job.poll?.(signal);
    };
  }
}
