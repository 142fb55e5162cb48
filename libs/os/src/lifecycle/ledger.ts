import { Injectable } from '@nestjs/common';
import { batched, DAY_MS, sleep, within } from '@world/common';
import { interrupted, type Invocation, type Outcome } from '@world/jobs';
import { type Awaitable, type FollowingWrite, type JobChanges, type JobState, Store } from '@world/store';
import { KeyPolicy } from '../policy';
import { auditRowOf, AuditTrail } from '../telemetry';
import { Contents } from '../worker';
import { decidedBy } from './decided-by';
import {
  type DedupeKeys,
  endingOf,
  type JobRecord,
  keptFormOf,
  recordOf,
  rowOf,
  storedForm,
} from './job-record';
import { type Move, type Transition, TRANSITIONS } from './transitions';

/** A job is given up no sooner than this, so a younger read cannot have been called off. */
const FRESH_MS = 1000;
const CLOCK_SLACK_MS = 1000;
const POLL_MS = { first: 20, longest: 400 };

interface Suspension {
  awaits: Awaitable;
  expiresAt: number;
}

export interface Repeat {
  kind: 'resend' | 'identical';
  of: JobRecord;
}

/**
 * Keeps jobs in SQL, and moves them as `TRANSITIONS` allows. A job ends once, and is audited and refunded as it does.
 * A plain read has no row unless it is kept.
 */
@Injectable()
export class Ledger {
  private readonly endedWithoutRow = new WeakMap<Invocation, Outcome>();
  /** A worker with a backlog asks this for thousands of jobs at once. */
  private readonly storedOutcome = batched(async (ids: readonly string[]) => {
    const found = await this.store.jobs.outcomesOf(ids);
    return ids.map((id) => found.get(id));
  });

  constructor(
    private readonly store: Store,
    private readonly policy: KeyPolicy,
    private readonly audit: AuditTrail,
    private readonly contents: Contents,
  ) {}

  /** Gives it a row, unless it repeats a job that got there first. */
  async open(invocation: Invocation, state: JobState, keys: DedupeKeys): Promise<Repeat | undefined> {
    const row = rowOf(invocation, state, keys);
    for (let tries = 0; tries < 5; tries++) {
      if (await this.store.jobs.insert(row)) return void (invocation.claimed = true);
      // If there is none, it has just failed or grown old, and given its key back.
      const repeat = await this.findRepeat(keys);
      if (repeat) return repeat;
    }
    throw new Error(`Job ${invocation.id} could not be entered in the ledger.`);
  }

  /** Gives a row to a read that has none, so that it can be looked at after its request. */
  async keep(invocation: Invocation): Promise<void> {
    const before = this.endedWithoutRow.get(invocation);
    await this.store.jobs.insert({
      ...rowOf(invocation, before ? 'ended' : 'running'),
      ...(before && endingOf(before)),
    });
    invocation.claimed = true;
    const meanwhile = !before && this.endedWithoutRow.get(invocation);
    if (meanwhile) await this.change(invocation, 'finish', endingOf(meanwhile));
  }

  hasRow({ claimed }: Invocation): boolean {
    return claimed;
  }

  async find(id: string): Promise<JobRecord | undefined> {
    const row = /^\w+$/.test(id) ? await this.store.jobs.find('id', id) : undefined;
    return row && recordOf(row);
  }

  /** Reads a job's row until it has ended, also through an outage. Rejects only when the signal aborts. */
  async ending(id: string, signal: AbortSignal): Promise<JobRecord & { outcome: Outcome }> {
    for (let pauseMs = POLL_MS.first; ; pauseMs = Math.min(pauseMs * 2, POLL_MS.longest)) {
      await sleep(pauseMs, signal);
      const record = await this.find(id).catch(() => undefined);
      signal.throwIfAborted();
      if (record?.outcome) return { ...record, outcome: record.outcome };
    }
  }

  async findRepeat({ request, content }: DedupeKeys): Promise<Repeat | undefined> {
    const resent = request && (await this.store.jobs.find('request_slot', request));
    if (resent) return { kind: 'resend', of: recordOf(resent) };
    const identical = content && (await this.store.jobs.find('content_slot', content));
    if (!identical) return undefined;
    if ((identical.ended_at ?? Infinity) > Date.now() - DAY_MS) {
      return { kind: 'identical', of: recordOf(identical) };
    }
    await this.store.jobs.freeContentSlot(identical.id);
    return undefined;
  }

  /** Gives nothing if the caller is the one to run it, and otherwise the outcome that stands. */
  async claim(invocation: Invocation): Promise<Outcome | undefined> {
    if (invocation.claimed) {
      const move = invocation.effect === 'read' ? 'claimRead' : 'claim';
      if (await this.change(invocation, move)) return undefined;
      return this.end(invocation, 'presume', interrupted(invocation, 'Its worker stopped while running it.'));
    }
    if (Date.now() - invocation.createdAt <= FRESH_MS) return undefined;
    // A read does no harm, so it runs when the ledger cannot be asked.
    const stored = await this.storedOutcome(invocation.id).catch(() => undefined);
    return stored ? (JSON.parse(stored) as Outcome) : undefined;
  }

  /** Stores the invocation as it is now. False if the job is no longer where the move begins. */
  async update(
    invocation: Invocation,
    move: 'approve' | 'charge' | 'holdAgain',
    alongside?: readonly FollowingWrite[],
  ): Promise<boolean> {
    // Until an approved job has started, it may have to be held again.
    const stored = storedForm(invocation, invocation.approved ? 'held' : 'queued');
    return !invocation.claimed || this.change(invocation, move, { invocation: stored }, undefined, alongside);
  }

  /** If it is running and then fails, its audit row names this operator. */
  async markCancelled(id: string, operator: string): Promise<void> {
    // It may have been approved since the caller read it.
    const record = await this.find(id);
    if (record) {
      await this.store.jobs.markCancelled(id, operator, decidedBy(operator, record.invocation).alongside);
    }
  }

  /** For a running job that has a row. `alongside` must see to it that something ends the job. False if it has ended. */
  suspend(
    invocation: Invocation,
    { awaits, expiresAt }: Suspension,
    alongside: readonly FollowingWrite[],
  ): Promise<boolean> {
    return this.change(invocation, 'suspend', { awaits, expires_at: expiresAt }, undefined, alongside);
  }

  /** Its agent is being shown its outcome, so the messages in that are no longer new. If this fails, they come again. */
  async markShown({ invocation: { id, agent }, awaits, outcome }: JobRecord): Promise<void> {
    if (!awaits || !outcome) return;
    await this.store.messages.markHeldBy({ id, agentId: agent.id }, 'read', outcome.messages).catch(() => {});
  }

  /** Its outcome has reached nobody, so the messages in that are new again. */
  async markNotShown({ invocation: { id, agent }, awaits, outcome }: JobRecord): Promise<void> {
    if (!awaits && !outcome?.messages) return;
    await this.store.messages.markHeldBy({ id, agentId: agent.id }, 'new', outcome?.messages);
  }

  /** Ends its row with this outcome, and says whether it did. `alongside` is written only if so. */
  async record(
    invocation: Invocation,
    move: Move,
    outcome: Outcome,
    alongside?: readonly FollowingWrite[],
  ): Promise<boolean> {
    // A worker's copy of a read does not tell whether it was kept, which happens when its request stops waiting.
    if (!invocation.claimed && Date.now() < invocation.waitUntil - CLOCK_SLACK_MS) return false;
    if (outcome.deleted) await this.store.jobs.freeContentSlotsOfCreators(outcome.deleted);
    const actual = outcome.status === 'unknown' ? 'presume' : move;
    const changes = { ...endingOf(outcome), ...(!outcome.neverRan && keptFormOf(invocation, outcome)) };
    if (!(await this.change(invocation, actual, changes, outcome, alongside))) return false;
    this.contents.release(invocation.unredacted);
    if (outcome.neverRan) this.contents.release(invocation.stdin);
    // The row, and not this process's copy, knows what was charged.
    const stored = outcome.neverRan && (await this.find(invocation.id).catch(() => undefined));
    if (stored) await this.policy.refund(stored.invocation);
    return true;
  }

  /** Ends it whether or not it has a row, and gives the outcome that then stands. */
  async end(invocation: Invocation, move: Move, outcome: Outcome): Promise<Outcome> {
    if (invocation.claimed) {
      if (await this.record(invocation, move, outcome)) return outcome;
      return (await this.find(invocation.id))?.outcome ?? outcome;
    }
    this.endedWithoutRow.set(invocation, outcome);
    this.contents.release(invocation.unredacted);
    this.audit.add(invocation, outcome);
    if (outcome.neverRan) await this.policy.refund(invocation);
    return outcome;
  }

  /** Makes sure that a job that the queues did not take never starts, even if it still turns up there. False if it has. */
  async callOff(invocation: Invocation, outcome: Outcome, mayTurnUp: boolean): Promise<boolean> {
    if (invocation.claimed) return this.record(invocation, 'callOff', outcome);
    this.endedWithoutRow.set(invocation, outcome);
    await this.policy.refund(invocation);
    if (mayTurnUp) await within(300, this.keep(invocation)).catch(() => {});
    return true;
  }

  private change(
    job: Invocation,
    move: Move,
    changes: JobChanges = {},
    audited?: Outcome,
    alongside?: readonly FollowingWrite[],
  ): Promise<boolean> {
    const { from, to, allowsRetry }: Transition = TRANSITIONS[move];
    const all = { ...changes, state: to, ...(allowsRetry && { request_slot: null }) };
    return this.store.jobs.change(
      { id: job.id, agentId: job.agent.id },
      from,
      all,
      audited && auditRowOf(job, audited, job.id),
      alongside,
    );
  }
}
