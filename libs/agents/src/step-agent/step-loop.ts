import { AgentModel } from '../shared/agent-model';
import { abridge } from '../shared/context-window';
import { Stopped } from '../shared/limits';
import type { Screen } from '../shared/os-session';
import type { RunOptions } from '../shared/run-options';
import { historyOf, trimObservations } from './history';
import { type Assignment, correction, firstMessage, GO_ON, systemPrompt } from './prompt';
import { readSteps } from './read-steps';
import { type Action, isModelStep, type LogEntry, type ModelStep } from './step';

export interface LoopOptions extends Omit<RunOptions, 'world' | 'agent'> {
  /** The steps that the model may take. Default: 50. */
  maxSteps?: number;
  /** Default: 1,800. */
  timeoutSeconds?: number;
}

/** All that a loop needs besides its log in order to go on, as plain data. */
export interface LoopState {
  /** The steps of the latest reply that have not been taken yet. */
  planned: ModelStep[];
  /** Set if what followed those steps could not be read. */
  fault?: { reply: string; problem: string };
  corrections: number;
  spentMs: number;
  contextTokens?: number;
}

const MAX_REPEATS = 4;
const MAX_CORRECTIONS = 3;

/**
 * The step agent. Until there is an `output`, its driver carries out the `action` and has it `observe` the result, or
 * has it `ask` the model if there is no action. Between any two calls it can be stored, and taken up elsewhere.
 */
export class StepLoop {
  readonly model: AgentModel;
  private readonly progress: Pick<LoopState, 'planned' | 'fault' | 'corrections'>;

  constructor(
    private readonly assignment: Assignment,
    private readonly options: LoopOptions & { onEntry?: (entry: LogEntry) => void },
    readonly log: LogEntry[] = [],
    { spentMs, contextTokens, ...progress }: LoopState = { planned: [], corrections: 0, spentMs: 0 },
  ) {
    const { timeoutSeconds = 1800 } = options;
    const limits = { ...options, timeoutSeconds, contextTokens: contextTokens ?? options.contextTokens };
    this.model = new AgentModel(limits, systemPrompt(assignment), trimObservations);
    this.model.budget.spentMs = spentMs;
    this.progress = structuredClone(progress);
  }

  get state(): LoopState {
    return { ...this.progress, spentMs: this.model.budget.spentMs, contextTokens: this.model.contextTokens };
  }

  get output(): string | undefined {
    const last = this.log.at(-1);
    return last?.step === 'output' ? last.content : undefined;
  }

  /** The action that has been taken, and not yet observed. */
  get action(): Action | undefined {
    const last = this.log.at(-1);
    return last?.step === 'action' ? last : undefined;
  }

  /** Has the model answer, and takes its steps as far as the first action. Throws `Stopped` at a limit. */
  async ask(): Promise<void> {
    this.requireStepLeft();
    const { text, truncated } = await this.model.answer(historyOf(firstMessage(this.assignment), this.log));
    const { steps, problem } = readSteps(text, truncated);
    if (steps.some(({ step }) => step === 'action') || !problem) this.progress.corrections = 0;
    this.progress.planned = steps;
    this.progress.fault = problem
      ? {
          reply: abridge(text) || '(nothing)',
          problem: truncated ? 'It was cut off for its length. Do less in one step.' : problem,
        }
      : undefined;
    this.takePlanned();
  }

  /** Goes on with the reply's steps only after a success, since they were written in hope of one. */
  observe({ text, ok }: Screen): void {
    this.record({ step: 'observe', content: text });
    if (ok) this.takePlanned();
    else Object.assign(this.progress, { planned: [], fault: undefined });
  }

  /** Adds something that has happened meanwhile. Call it just before `ask`. */
  tell(news: string): void {
    this.record({ step: 'news', content: news });
  }

  private takePlanned(): void {
    const { progress } = this;
    for (let step; (step = progress.planned.shift());) {
      this.requireStepLeft();
      if (step.step === 'action') this.requireNoRepetition(step);
      this.record(step);
      if (step.step !== 'think') return;
    }
    if (progress.fault) this.correct(progress.fault);
    else if (this.log.at(-1)?.step === 'think') this.record({ step: 'prompt', content: GO_ON });
  }

  private correct({ reply, problem }: NonNullable<LoopState['fault']>): void {
    const corrections = ++this.progress.corrections;
    if (corrections > MAX_CORRECTIONS) {
      throw new Stopped('unreadable', `The model's last ${corrections} replies were unreadable. ${problem}`);
    }
    this.progress.fault = undefined;
    this.record({ step: 'unreadable', content: reply });
    this.record({ step: 'prompt', content: correction(problem) });
  }

  private record(entry: LogEntry): void {
    this.log.push(entry);
    this.options.onEntry?.(entry);
  }

  private requireStepLeft(): void {
    const { maxSteps = 50 } = this.options;
    if (this.log.filter(isModelStep).length >= maxSteps) {
      throw new Stopped('max-steps', `Reached the limit of ${maxSteps} steps.`);
    }
  }

  private requireNoRepetition({ tool, input }: Action): void {
    const latest = this.log.filter((entry) => entry.step === 'action').slice(-MAX_REPEATS);
    if (latest.length === MAX_REPEATS && latest.every((step) => step.tool === tool && step.input === input)) {
      throw new Stopped('repeating', `The same action kept repeating, ${MAX_REPEATS} times in a row.`);
    }
  }
}
