import type { LogEntry } from '@world/agents';
import { retry } from '@world/common';
import { addUsage, NO_USAGE, type Usage } from '@world/jobs';
import { DatabaseUnavailableError, type RunCost, type RunStatus, type Store } from '@world/store';
import type { Run, RunEnding, RunState, RunStep, StepSources } from './run';

const RETRY_MS = 1000;

/** The run was cancelled, or another worker has taken the same step. */
export class Superseded extends Error {}

/** One worker's copy of a run, with what it has added since the last save. */
export class RunJournal {
  private saved: number;
  private unsaved?: Usage;
  private sources?: StepSources;
  private sinceLastStep?: Usage;

  constructor(
    private readonly store: Store,
    readonly run: Run,
    readonly steps: RunStep[],
    readonly signal: AbortSignal,
  ) {
    this.saved = steps.length;
  }

  /** Records where the next step's text comes from. The loop creates that step, and knows only its text. */
  attributeNextTo(sources: StepSources): void {
    this.sources = sources;
  }

  add(entry: LogEntry): void {
    this.steps.push({ ...entry, ...this.sources, at: Date.now(), usage: this.sinceLastStep });
    this.sources = this.sinceLastStep = undefined;
  }

  /** Counts towards the run, and towards the step that is added next. */
  charge(usage?: Usage): void {
    if (!usage) return;
    this.unsaved = addUsage(this.unsaved, usage);
    this.sinceLastStep = addUsage(this.sinceLastStep, usage);
  }

  /** Stores all of it or none. Rejects with `Superseded` if the run has changed since this copy was read. */
  async save(status: RunStatus, state: RunState, ending?: RunEnding): Promise<void> {
    const { run, saved } = this;
    const added = this.steps.slice(saved);
    const steps = added.map((step) => JSON.stringify(step));
    const messages = added.flatMap((step) => step.messages ?? []);
    const ended = ending && { ending: JSON.stringify(ending), ended_at: Date.now() };
    const changes = { status, state: JSON.stringify(state), ...ended };
    const change = () =>
      this.store.runs.change(run, changes, { from: saved, steps, messages, cost: costOf(this.unsaved) });
    // Giving up would mean paying for the model's reply again.
    const delayAfter = (error: unknown) => (error instanceof DatabaseUnavailableError ? RETRY_MS : undefined);
    if (!(await retry(change, delayAfter, this))) throw new Superseded();
    Object.assign(run, { status, state, version: run.version + 1 });
    [this.saved, this.unsaved] = [this.steps.length, undefined];
  }

  dropUnsavedSteps(): void {
    this.steps.length = this.saved;
  }

  stop(ending: RunEnding): Promise<void> {
    return this.save('stopped', this.run.state, ending);
  }

  /** A call was paid for even if its step was never stored. */
  async saveUsage(): Promise<void> {
    if (this.unsaved) await this.store.runs.addCost(this.run.id, costOf(this.unsaved));
  }
}

function costOf({ inputTokens, outputTokens, usd }: Usage = NO_USAGE): RunCost {
  return { input_tokens: inputTokens, output_tokens: outputTokens, usd };
}
