import { HOUR_MS } from '@world/common';
import { sql } from 'kysely';
import { conditionOf } from '../audit/audit-filter';
import type { Database, Dialect } from '../database';
import type { RunStatus } from '../runs/run.tables';

export interface OpenWork extends Record<'queued' | 'running' | 'waiting' | 'paused', number> {
  approvals: number;
  questions: number;
}

export interface Failures {
  stoppedRuns: number;
  error: number;
  unknown: number;
}

/** An audit row may be written after later ones, but not by this much. */
const LATEST_WRITE_MS = HOUR_MS;
const COUNT = sql<number>`count(*)`.as('count');

/** Counts across all keys. Conditions are spelled as in the indexes, since a planner cannot match a partial one to a parameter. */
export class OverviewRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** What waits for a person, and the runs that have not ended. */
  openWork(): Promise<OpenWork> {
    const jobs = this.db.selectFrom('jobs').select(COUNT);
    const runs = (status: RunStatus) => this.db.selectFrom('runs').select(COUNT).where('status', '=', status);
    return this.db
      .selectNoFrom([
        jobs.where(sql<boolean>`state in ('held', 'queued', 'running') and state = 'held'`).as('approvals'),
        jobs.where(sql<boolean>`state = 'suspended' and awaits = 'answer'`).as('questions'),
        runs('queued').as('queued'),
        runs('running').as('running'),
        runs('waiting').as('waiting'),
        runs('paused').as('paused'),
      ])
      .$castTo<OpenWork>()
      .executeTakeFirstOrThrow();
  }

  /** An operator's change is no command, and does not count. */
  failuresSince(time: number): Promise<Failures> {
    const stopped = this.db
      .selectFrom('runs')
      .select(COUNT)
      .where(sql<boolean>`status = 'stopped' and ended_at >= ${time}`);
    // The index of failures is ordered by id, and this keeps the count from reading all that the audit has kept.
    const lastOldId = sql<number>`coalesce(
      (select id from audit where at < ${time - LATEST_WRITE_MS} order by at desc limit 1), 0)`;
    const commands = (status: string) =>
      this.db
        .selectFrom('audit')
        .select(COUNT)
        .where(conditionOf({ status, kind: 'commands', since: time }, this.dialect))
        .where('id', '>', lastOldId);
    return this.db
      .selectNoFrom([
        stopped.as('stoppedRuns'),
        commands('error').as('error'),
        commands('unknown').as('unknown'),
      ])
      .$castTo<Failures>()
      .executeTakeFirstOrThrow();
  }
}
