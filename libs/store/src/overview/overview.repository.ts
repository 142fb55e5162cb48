import { sql } from 'kysely';
import type { Database } from '../database';
import type { RunStatus } from '../runs/run.repository';

export interface OpenWork extends Record<'queued' | 'running' | 'waiting' | 'paused', number> {
  approvals: number;
  questions: number;
}

export interface Failures {
  stoppedRuns: number;
  error: number;
  unknown: number;
}

const COUNT = sql<number>`count(*)`.as('count');

/** Counts across all keys. Conditions are spelled as in the indexes, since a planner cannot match a partial one to a parameter. */
export class OverviewRepository {
  constructor(private readonly db: Database) {}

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
    const commands = (status: string) =>
      this.db
        .selectFrom('audit')
        .select(COUNT)
        .where('status', '=', sql.lit(status))
        .where('at', '>=', time)
        .where('environment', '<>', 'admin');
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
