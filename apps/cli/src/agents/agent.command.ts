import { type Action, printable, printEntry, runAgent, type Step } from '@world/agents';
import { StartupError } from '@world/config';
import type { AgentFlags } from './flags';
import { requireAnswer, runSession } from './session';
import { saveTranscript } from './transcript';

export async function runAgentCommand(task: string, flags: AgentFlags): Promise<void> {
  if (!task.trim()) throw new StartupError('The task is empty. Say what the agent should do.');
  const asks = flags.workspace !== undefined && !flags.yes;
  // Plugins run in this process, and what they print must not land among the JSON lines.
  if (flags.json) console.log = console.info = console.debug = console.error;

  await runSession(flags, async (options) => {
    const steps: Step[] = [];
    saveTranscript(flags.transcript, { task, steps });
    const result = await runAgent(task, {
      ...options,
      maxSteps: flags.maxSteps,
      confirm: asks ? (action) => confirm(action, flags, options.signal) : undefined,
      onStep(step) {
        steps.push(step);
        saveTranscript(flags.transcript, { task, steps });
        print(step, flags);
      },
    });
    saveTranscript(flags.transcript, { task, ...result });
    return result;
  });
}

function print(step: Step, { json }: AgentFlags): void {
  if (json) process.stdout.write(`${JSON.stringify(step)}\n`);
  else if (step.step === 'action') printEntry(`[action: ${step.tool}]`, step.input);
  else printEntry(`[${step.step}]`, step.content);
}

/** Asks about both tools, since `world` reaches the shell too. */
async function confirm({ input }: Action, { json }: AgentFlags, signal?: AbortSignal): Promise<boolean> {
  const isOnScreen = !json && process.stdout.isTTY;
  const question = `${isOnScreen ? '' : `${printable(input)}\n`}Run this command? [y/N] `;
  const answer = await requireAnswer(question, 'Pass --yes to run commands without asking.', signal);
  return answer === 'y' || answer === 'yes';
}
