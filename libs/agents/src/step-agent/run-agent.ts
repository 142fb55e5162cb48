import { worldAddress } from '../shared/defaults';
import { OsSession, type Screen } from '../shared/os-session';
import { type Outcome, outcomeOf } from '../shared/outcome';
import type { RunOptions } from '../shared/run-options';
import { type Action, isStep, type LogEntry, type Step } from './step';
import { type LoopOptions, StepLoop } from './step-loop';
import { messageFor } from './tools';

export interface AgentOptions extends RunOptions, LoopOptions {
  /** Asked before each action. One that it declines does not run, and the model is told so. */
  confirm?: (action: Action) => boolean | Promise<boolean>;
  /** Gets each step as it happens, observations included. */
  onStep?: (step: Step) => void;
}

export interface AgentResult extends Outcome {
  /** The final answer. There is either this or `stopped`. */
  output?: string;
  steps: Step[];
}

/** Has a model work on a task, one JSON step at a time, until it gives its output or meets a limit. */
export async function runAgent(task: string, options: AgentOptions = {}): Promise<AgentResult> {
  if (typeof task !== 'string' || !task.trim()) throw new Error('The agent needs a task, as text.');
  const onEntry = (entry: LogEntry) => isStep(entry) && options.onStep?.(entry);
  const loop = new StepLoop({ task }, { ...options, onEntry });
  const world = new OsSession(worldAddress(options.world), options.agent);
  const { budget } = loop.model;

  const act = async (action: Action): Promise<Screen> => {
    const message = messageFor(action);
    if (typeof message === 'string') return { text: message, ok: false };
    const isAllowed = !options.confirm || (await options.confirm(action));
    if (!isAllowed) return { text: 'The user declined this command, so it did not run.', ok: false };
    return budget.spendTime((signal) => world.run(message.text, signal, message));
  };
  const run = async () => {
    while (loop.output === undefined) {
      if (loop.action) loop.observe(await act(loop.action));
      else await loop.ask();
    }
  };

  const outcome = await outcomeOf(run(), budget);
  return { output: loop.output, steps: loop.log.filter(isStep), ...outcome };
}
