import { Injectable } from '@nestjs/common';
import { batched, sleep } from '@world/common';
import { Ledger, Refusal } from '@world/os';
import { Store } from '@world/store';
import { awaitedJobOf, type Run } from '../run';
import { RunsService } from '../runs.service';
import { describeWait, type Need } from './answer';
import type { RunView } from './run-view';

/** A run that has just changed is looked at often, and one that stands still less so. */
const tickAfter = (stillMs: number) => (stillMs < 1000 ? 25 : stillMs < 10_000 ? 100 : 500);

export interface Following {
  until: number;
  /** How long to stay with a run that needs a person. Default: as long as with any other. */
  patienceMs?: number;
  isWanted: () => boolean;
  /** Is told each line of the view's `progress`, from the first on. */
  onProgress?: (line: string) => void;
  /** Is told when the run begins to wait. */
  onWait?: (line: string) => void;
}

/** Follows runs in SQL. All followers wake on the same ticks, and so share their queries. */
@Injectable()
export class RunFollower {
  private readonly ticks = new Map<number, Promise<void>>();
  private readonly versionOf = batched((ids: readonly string[]) => this.store.runs.versions(ids));

  constructor(
    private readonly store: Store,
    private readonly runs: RunsService,
    private readonly ledger: Ledger,
  ) {}

  /** Brings the view up to date. The steps are read second, so a run that has ended has them all. */
  async refresh(view: RunView): Promise<RunView> {
    // It may have been deleted with its agent.
    const found = await this.runs.find(view.run.id);
    const run: Run = found ?? { ...view.run, status: 'cancelled', endedAt: Date.now() };
    const [steps, need] = await Promise.all([this.runs.steps(run.id, view.position), this.needOf(run)]);
    view.update(run, steps);
    view.need = need;
    return view;
  }

  /** Keeps a fresh view up to date, also through an outage, until its run has ended or is no longer worth waiting for. */
  async follow(view: RunView, following: Following): Promise<void> {
    const { until, patienceMs = Infinity, isWanted, onProgress, onWait } = following;
    let [told, changedAt, version, wait] = [0, 0, -1, ''];
    for (;;) {
      const { run, need, progress } = view;
      if (run.version !== version) [version, changedAt] = [run.version, Date.now()];
      for (const line of progress.slice(told)) onProgress?.(line);
      if (told < progress.length) [told, wait] = [progress.length, ''];
      if ((need || run.status === 'waiting') && wait !== describeWait(run, need)) {
        wait = describeWait(run, need);
        onWait?.(`The run ${wait}.`);
      }
      const stillMs = Date.now() - changedAt;
      if (run.endedAt || Date.now() >= until || !isWanted() || (need && stillMs >= patienceMs)) return;

      await this.tick(tickAfter(stillMs));
      try {
        // An approval changes the job, and leaves the run as it is until that has ended.
        const isLastLook = need && Date.now() - changedAt >= patienceMs;
        if (isLastLook || (await this.versionOf(run.id)) !== version) await this.refresh(view);
      } catch (error) {
        if (!Refusal.from(error)) throw error;
      }
    }
  }

  private async needOf(run: Run): Promise<Need | undefined> {
    if (run.status === 'paused') return 'resume';
    const id = run.status === 'waiting' && awaitedJobOf(run);
    const job = id ? await this.ledger.find(id) : undefined;
    if (!job || job.outcome) return undefined;
    if (job.awaits === 'answer') return 'answer';
    return job.state === 'held' ? 'approval' : undefined;
  }

  private tick(ms: number): Promise<void> {
    const tick = this.ticks.get(ms) ?? sleep(ms).then(() => void this.ticks.delete(ms));
    this.ticks.set(ms, tick);
    return tick;
  }
}
