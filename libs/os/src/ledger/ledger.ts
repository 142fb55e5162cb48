import { Injectable } from '@nestjs/common';
import type { Outcome } from '@world/jobs';
import { type JobEnding, type JobRow, type JobState, Store } from '@world/store';
import { auditRowOf } from '../audit/audit-row';
import type { Invocation } from '../execution/invocation';
import { batched } from '../support/batched';
import { type JobRecord, recordOf } from './job-record';
import { THIS_WATCHER } from './watcher-id';

const DAY_MS = 86_400_000;

/** What makes a second command the same as a first. */
export interface Slots {
  /** This place in this attempt at a request. */
  request?: string;
  /** This agent's command with this very input, for a day. */
  content?: string;
}

/**
 * The life of a job in SQL. Every step is conditional on the state before it, so whoever gets there first decides:
 * a worker's claim and a gateway's withdrawal exclude each other, and a job ends, and is audited, once.
 */
@Injectable()
export class Ledger {
  private readonly outcomes = batched(async (ids: readonly string[]) => {
    const found = await this.store.jobs.outcomesOf(ids);
    return ids.map((id) => found.get(id));
  });

  constructor(private readonly store: Store) {}

  /** False if another job holds one of the slots. */
  open(invocation: Invocation, state: JobState, slots: Slots = {}): Promise<boolean> {
    return this.store.jobs.insert({
      ...rowOf(invocation, state),
      request_slot: slots.request ?? null,
      content_slot: slots.content ?? null,
    });
  }

  /** Keeps an outcome that has been audited already, unless the job has ended in the ledger too. */
  async keep(invocation: Invocation, outcome: Outcome): Promise<void> {
    const ending = { state: 'ended', outcome: JSON.stringify(outcome) } as const;
    if (await this.store.jobs.insert({ ...rowOf(invocation, 'ended'), ...ending, ended_at: Date.now() })) {
      return;
    }
    await this.store.jobs.end(invocation.id, { ...ending, from: ['running'], frees: [] });
  }

  async find(id: string): Promise<JobRecord | undefined> {
    const row = /^\w+$/.test(id) ? await this.store.jobs.find('id', id) : undefined;
    return row && recordOf(row);
  }

  /** A worker with a backlog asks this for thousands of jobs at once. */
  async outcomeOf({ id }: Invocation): Promise<Outcome | undefined> {
    const outcome = await this.outcomes(id);
    return outcome ? (JSON.parse(outcome) as Outcome) : undefined;
  }

  async findResent(slot: string): Promise<JobRecord | undefined> {
    const row = await this.store.jobs.find('request_slot', slot);
    return row && recordOf(row);
  }

  async findIdentical(slot: string): Promise<JobRecord | undefined> {
    const row = await this.store.jobs.find('content_slot', slot);
    if (!row?.ended_at || row.ended_at > Date.now() - DAY_MS) return row && recordOf(row);
    await this.store.jobs.freeContentSlot(row.id);
    return undefined;
  }

  claim({ id }: Invocation): Promise<boolean> {
    return this.store.jobs.move(id, 'queued', 'running');
  }

  /** Records what really happened. */
  async settle(invocation: Invocation, outcome: Outcome): Promise<void> {
    const mayHaveActed = outcome.status === 'ok' || outcome.status === 'unknown';
    await this.end(invocation, outcome, {
      // Another `unknown` says no more than the presumption did.
      from: outcome.status === 'unknown' ? ['queued', 'running'] : ['queued', 'running', 'lost'],
      state: 'ended',
      frees: mayHaveActed ? [] : ['content_slot'],
    });
  }

  /** Records what probably happened to a running job, and gives the outcome that stands. */
  async presume(invocation: Invocation, outcome: Outcome): Promise<Outcome> {
    if (await this.end(invocation, outcome, { from: ['running'], state: 'lost', frees: [] })) return outcome;
    return (await this.find(invocation.id))?.outcome ?? outcome;
  }

  /** Makes sure that it never starts, by somebody's decision, which a resend is told too. False if it is too late. */
  withdraw(
    invocation: Invocation,
    outcome: Outcome,
    from: readonly JobState[] = ['held', 'queued'],
  ): Promise<boolean> {
    return this.end(invocation, outcome, { from, state: 'ended', frees: ['content_slot'] });
  }

  /** As `withdraw`, for an outage: a resend may try afresh. */
  callOff(invocation: Invocation, outcome: Outcome): Promise<boolean> {
    return this.end(invocation, outcome, {
      from: ['queued'],
      state: 'ended',
      frees: ['request_slot', 'content_slot'],
    });
  }

  /** Lets an approved job that found no room wait for the operator again. */
  holdAgain({ id }: Invocation): Promise<boolean> {
    return this.store.jobs.move(id, 'queued', 'held');
  }

  private end(
    invocation: Invocation,
    outcome: Outcome,
    ending: Omit<JobEnding, 'outcome'>,
  ): Promise<boolean> {
    return this.store.jobs.end(invocation.id, {
      ...ending,
      outcome: JSON.stringify(outcome),
      audit: auditRowOf(invocation, outcome, invocation.id),
    });
  }
}

function rowOf(invocation: Invocation, state: JobState): JobRow {
  // Only a job that starts later, from its row, needs the history again.
  const kept = state === 'held' ? invocation : { ...invocation, history: undefined };
  return {
    id: invocation.id,
    account_id: invocation.accountId,
    agent_id: invocation.agent.id,
    invocation: JSON.stringify(kept),
    state,
    outcome: null,
    request_slot: null,
    content_slot: null,
    notice: null,
    watcher: THIS_WATCHER,
    watched_at: Date.now(),
    created_at: invocation.createdAt,
    ended_at: null,
  };
}
