import { oneLine, shorten } from '@world/common';
import type { CommandReport } from '@world/os';
import { commandsOf, type Run, type RunStep } from '../run';
import { answerOf, type Need } from './answer';
import type { TaskReply } from './task';

const LONGEST = { thought: 1000, action: 200 };

/** What a client needs to know of a run. It leaves out the long texts, since thousands may be waiting. */
export class RunView {
  run!: Run;
  need?: Need;
  /** How many of its steps have been read. */
  position = 0;
  /** A line for each step that tells something. The same steps always give the same lines. */
  readonly progress: string[] = [];
  private readonly earlierCommands: CommandReport[] = [];
  private latest: RunStep[] = [];

  constructor(
    run: Run,
    private readonly replayed?: true,
  ) {
    this.update(run, []);
  }

  get reply(): TaskReply {
    const { run, replayed } = this;
    const commands = [...this.earlierCommands, ...commandsOf(run, this.latest)];
    const text = answerOf(run, this.need);
    return { text, run, replayed, commands: commands.map((command) => ({ ...command, replayed })) };
  }

  /** `steps` are those from `position` on. */
  update(run: Run, steps: readonly RunStep[]): void {
    const state = { ...run.state, loop: undefined };
    this.run = { ...run, task: '', instructions: undefined, context: undefined, state };
    this.position += steps.length;
    for (const step of steps) {
      this.earlierCommands.push(...(this.latest[0]?.commands ?? []));
      this.latest = [step.step === 'action' ? step : { ...step, content: '' }];
      const line = lineOf(step);
      if (line) this.progress.push(line);
    }
  }
}

function lineOf(step: RunStep): string | undefined {
  if (step.step === 'think') return shorten(step.content.trim(), LONGEST.thought);
  if (step.step === 'action') return `Running: ${oneLine(step.input, LONGEST.action)}`;
  if (step.step !== 'observe') return undefined;
  const outcomes = step.commands?.map(
    ({ environment, action, status }) => `${environment} ${action}: ${status}`,
  );
  return outcomes?.join('\n') || 'Nothing ran.';
}
