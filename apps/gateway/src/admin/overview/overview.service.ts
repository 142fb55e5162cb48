import { Injectable } from '@nestjs/common';
import type { Overview } from '@world/admin-api';
import { DAY_MS, formatDay, messageOf, Refreshed } from '@world/common';
import { Settings } from '@world/config';
import { Dispatcher } from '@world/jobs';
import { ApprovalsService, QueueNames } from '@world/os';
import { Store } from '@world/store';
import { describePause } from '../keys/keys.service';
import { describeSums } from '../usage/usage-view';

type Totals = Pick<Overview, 'failures' | 'today'>;
type QueueHealth = Pick<Overview, 'queue_problem' | 'queues'>;

/** What an operator can change is counted afresh, so that a change shows at once. All consoles share the rest. */
@Injectable()
export class OverviewService {
  private readonly totals = new Refreshed<Totals | undefined>(undefined, {
    load: () => this.readTotals(),
    maxAgeMs: 2000,
    patienceMs: 2000,
  });
  private readonly health = new Refreshed<QueueHealth | undefined>(undefined, {
    load: () => this.readHealth(),
    maxAgeMs: 1000,
    patienceMs: 250,
  });

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly approvals: ApprovalsService,
    private readonly dispatcher: Dispatcher,
    private readonly queueNames: QueueNames,
  ) {}

  async read(): Promise<Overview> {
    // The list of approvals expires the old ones first too, so this count agrees with it.
    await this.approvals.expire();
    const [{ approvals, questions, ...runs }, pause, agents, totals, health] = await Promise.all([
      this.store.overview.openWork(),
      this.store.accounts.pauseOfAll(),
      this.store.agents.list({ limit: 1 }),
      valueOf(this.totals),
      valueOf(this.health),
    ]);
    return {
      ...describePause(pause),
      approvals,
      questions,
      runs,
      ...totals,
      has_agents: agents.length > 0,
      mode: this.settings.jobs.redisUrl ? 'redis' : 'embedded',
      ...health,
    };
  }

  private async readTotals(): Promise<Totals> {
    const [{ stoppedRuns, ...commands }, today] = await Promise.all([
      this.store.overview.failuresSince(Date.now() - DAY_MS),
      this.store.usage.total({ since: formatDay(Date.now()) }),
    ]);
    return { failures: { stopped_runs: stoppedRuns, ...commands }, today: describeSums(today) };
  }

  private async readHealth(): Promise<QueueHealth> {
    const { dispatcher } = this;
    const names = await this.queueNames.list();
    const describe = async (name: string) => {
      const [waiting, hasWorker] = await Promise.all([dispatcher.depth(name), dispatcher.hasWorker(name)]);
      return { name, waiting, has_worker: hasWorker };
    };
    try {
      await dispatcher.requireReady();
      return { queue_problem: null, queues: await Promise.all(names.map(describe)) };
    } catch (error) {
      return { queue_problem: messageOf(error), queues: [] };
    }
  }
}

/** Until one load has succeeded, there is no old value to make do with. */
async function valueOf<Value>(shared: Refreshed<Value | undefined>): Promise<Value> {
  return (await shared.get()) ?? (await shared.reload())!;
}
