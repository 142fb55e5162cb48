import {
  aborted,
  ask,
  INTERRUPTED_EXIT_CODE,
  type Outcome,
  printable,
  type RunOptions,
  Stopped,
} from '@world/agents';
import { Settings, StartupError } from '@world/config';
import type { Os } from './embedded-gateway';
import type { RunFlags } from './flags';
import { openOs } from './os';

const CLOSING_MS = 10_000;
const PIPED_ANSWER_MS = 10_000;

/** Runs an agent with the model and the OS that the settings name, until it ends or is interrupted. */
export async function runSession(
  flags: RunFlags,
  run: (options: RunOptions) => Promise<Outcome>,
): Promise<void> {
  const settings = new Settings(process.env);
  const model = settings.models.forRole('agent');
  if (!model) {
    throw new StartupError(
      'No model is set up. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server, or AGENT_PROVIDER and its key.',
    );
  }

  const interruption = new AbortController();
  const interrupt = () => {
    interruption.abort();
    setTimeout(() => process.exit(INTERRUPTED_EXIT_CODE), CLOSING_MS).unref();
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  // Whoever reads the output has gone, as after `| head`.
  process.stdout.on('error', interrupt);

  const { signal } = interruption;
  const { agent, maxTokens, contextTokens, timeout: timeoutSeconds } = flags;
  let os: Os | undefined;
  try {
    os = await openOs(settings, flags.workspace, signal);
    const world = os.address;
    report((await run({ model, world, agent, maxTokens, contextTokens, timeoutSeconds, signal })).stopped);
  } catch (error) {
    if (error !== signal.reason) throw error;
    report(aborted());
  } finally {
    await os?.close();
  }
  // A plugin's timer or connection would otherwise keep the process alive.
  process.stdout.write('', () => process.exit());
}

function report(stopped: Outcome['stopped']): void {
  if (!stopped) return;
  console.error(`Stopped (${stopped.reason}): ${printable(stopped.message)}`);
  process.exitCode = stopped.reason === 'aborted' ? INTERRUPTED_EXIT_CODE : 1;
}

/**
 * Asks the person, and stops the run with this advice if nobody answers. An answer from a pipe must come within a
 * time limit.
 */
export async function requireAnswer(question: string, advice: string, signal?: AbortSignal): Promise<string> {
  const patience = process.stdin.isTTY ? undefined : AbortSignal.timeout(PIPED_ANSWER_MS);
  const answer = await ask(
    question,
    AbortSignal.any([signal, patience].filter((each) => each !== undefined)),
  );
  if (signal?.aborted) throw aborted();
  if (answer === undefined) {
    throw new Stopped('unanswered', `Nobody answered, so the command did not run. ${advice}`);
  }
  return answer.toLowerCase();
}
