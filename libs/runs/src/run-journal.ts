import type { LogEntry } from '@world/agents';
import type { CommandReport } from '@world/os';
import type { RunCost, RunStatus, Store } from '@world/store';
import type { Run, RunEnding, RunState, RunStep } from './run';

const FREE: RunCost = { input_tokens: 0, output_tokens: 0, usd: 0 };

/** The run was cancelled, or another worker has taken the same step. */
export class Superseded extends Error {}

/** One worker's copy of a run, with what it has added since the last save. */
export class RunJournal {
  private saved: number;
  private cost = FREE;

  constructor(
    private readonly store: Store,
    readonly run: Run,
    readonly steps: RunStep[],
  ) {
    this.saved = steps.length;
  }

  add(entry: LogEntry, commands?: CommandReport[]): void {
    this.steps.push({ ...entry, at: Date.now(), commands });
  }

  charge({ inputTokens, outputTokens, usd }: Run['usage']): void {
    const { cost } = this;
    this.cost = {
      input_tokens: cost.input_tokens + inputTokens,
      output_tokens: cost.output_tokens + outputTokens,
      usd: cost.usd === null || usd === null ? null : cost.usd + usd,
    };
  }

  /** Stores all of it or none. Rejects with `Superseded` if the run has changed since this copy was read. */
  async save(status: RunStatus, state: RunState, ending?: RunEnding): Promise<void> {
    const { run, cost, saved } = this;
    const steps = this.steps.slice(saved).map((step) => JSON.stringify(step));
    const endedAt = ending && Date.now();
    const changes = {
      status,
      state: JSON.stringify(state),
      ending: JSON.stringify(ending),
      ended_at: endedAt,
    };
    if (!(await this.store.runs.change(run, changes, { from: saved, steps, cost }))) throw new Superseded();
    Object.assign(run, { status, state, version: run.version + 1, endedAt: endedAt ?? run.endedAt });
    [this.saved, this.cost] = [this.steps.length, FREE];
  }

  /** A call was paid for even if its step was never stored. */
  async saveCost(): Promise<void> {
    if (this.cost !== FREE) await this.store.runs.addCost(this.run.id, this.cost);
  }
}
