import { Injectable } from '@nestjs/common';
import { oneLine } from '@world/common';
import { aside, CommandError, outside } from '@world/sdk';
import { type Delivery, type PlanRow, Store } from '@world/store';
import { CatalogueService } from '../catalogue';
import { AccountsService } from '../policy';
import { type Next, Timers } from '../timers';
import { ENDING, type OsResult, type RunContext } from '../worker';
import { ABOUT_CHARACTERS } from './limits';
import { newPlan, ownerOf, planOf, requireRoomForPlan, type Watch } from './plans';
import { describeChange, type Snapshot } from './snapshot';
import { Suspensions } from './suspensions';
import { formatSpan } from './times';
import { WatchRunner } from './watch-runner';
import { requireCall } from './watched-command';

const QUEUE = 'inbox.watches';
export const MOST_FAILURES = 5;

/** Repeats read commands, and tells their agents what has changed. */
@Injectable()
export class Watches {
  constructor(
    private readonly store: Store,
    private readonly accounts: AccountsService,
    private readonly catalogues: CatalogueService,
    private readonly runner: WatchRunner,
    private readonly suspensions: Suspensions,
    timers: Timers,
  ) {
    timers.handle(QUEUE, ({ id }, signal) => this.repeat(id, signal));
  }

  /**
   * Runs the command once at the start, so that every change after the reply is seen. If that run fails, the watch is
   * still set, since the failure may pass.
   */
  async add(typed: string, everyMs: number, { invocation, agent, signal }: RunContext): Promise<OsResult> {
    const [account, catalogue] = [
      await this.accounts.byId(invocation.accountId),
      await this.catalogues.current(),
    ];
    if (!account) throw new CommandError('This key has been revoked.');
    const call = requireCall(typed, catalogue);
    const watch: Watch = { kind: 'watch', agent, call, line: catalogue.lineOf(call), everyMs };
    await requireRoomForPlan(this.store, agent);

    const first = await this.runner.run(watch, account, signal);
    if (first.kind === 'refused') throw new CommandError(`Nothing is watched. ${first.reason}`);
    if (first.kind === 'failed' && first.outcome?.status === 'denied') {
      return { notice: 'Nothing is watched.', [ENDING]: { status: 'denied', reason: first.outcome.reason } };
    }
    const row = newPlan(invocation, watch, Date.now() + everyMs);
    const soFar = first.kind === 'seen' ? { seen: JSON.stringify(first.snapshot) } : { failures: 1 };
    await this.store.plans.add({ ...row, ...soFar }, QUEUE);

    const line = `Watch ${row.id} runs this every ${formatSpan(everyMs)}, and reports a change to your inbox: ${oneLine(watch.line, 200)}`;
    const warning = aside(`\nIts first run failed, and it stops after ${MOST_FAILURES} failures in a row:\n`);
    return {
      output: first.kind === 'seen' ? line : [line, warning, outside('inbox', first.reason)],
      hints: ['inbox wait', `inbox cancel ${row.id}`],
    };
  }

  private async repeat(id: string, signal: AbortSignal): Promise<Next> {
    const row = await this.store.plans.find(id);
    if (!row) return 'done';
    if (row.due_at > Date.now()) return { at: row.due_at };
    const account = await this.accounts.byId(row.account_id);
    if (!account) return this.store.plans.cancel(row.agent_id, id).then(() => 'done');

    const watch = planOf<Watch>(row);
    // Counted from now, so that the turns that were missed do not pile up.
    const due_at = Date.now() + watch.everyMs;
    // What changes while the inbox is full is reported once there is room.
    if (await this.store.messages.isFull(row.agent_id)) return { at: due_at };
    const result = await this.runner.run(watch, account, signal);

    if (result.kind === 'seen') await this.compare(row, result.snapshot, due_at);
    else if (account.hardPaused && result.outcome?.status === 'denied') return { at: due_at };
    else if (row.failures + 1 < MOST_FAILURES && !result.outcome?.tokens) {
      await this.store.plans.advance(row, { due_at, failures: row.failures + 1 });
    } else {
      const why = result.outcome?.tokens ? '' : `It failed ${MOST_FAILURES} times in a row. The last time:\n`;
      await this.store.plans.finish(row, reportOf(row, 'stopped', why + result.reason));
      this.suspensions.hurry(row.account_id, row.agent_id);
      return 'done';
    }
    return { at: due_at };
  }

  private async compare(row: PlanRow, snapshot: Snapshot, due_at: number): Promise<void> {
    const before = row.seen ? (JSON.parse(row.seen) as Snapshot) : undefined;
    if (before?.digest === snapshot.digest) return this.store.plans.advance(row, { due_at, failures: 0 });
    const report = reportOf(row, 'change', describeChange(before, snapshot));
    await this.store.plans.advance(row, { due_at, failures: 0, seen: JSON.stringify(snapshot) }, report);
    this.suspensions.hurry(row.account_id, row.agent_id);
  }
}

function reportOf(row: PlanRow, kind: 'change' | 'stopped', text: string): Delivery {
  const about = oneLine(planOf<Watch>(row).line, ABOUT_CHARACTERS);
  return { recipients: ownerOf(row), kind, content: { text, about }, chain: 'ends' };
}
