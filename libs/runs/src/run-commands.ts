import { Injectable } from '@nestjs/common';
import { messageFor, REMEMBERED_MESSAGES, type ToolMessage } from '@world/agents';
import { HOUR_MS } from '@world/common';
import type { Usage } from '@world/jobs';
import {
  type Account,
  CatalogueService,
  type CommandReport,
  CommandService,
  Conversation,
  IdempotencyService,
  type JobRecord,
  JOBS_KEPT_MS,
  Ledger,
  Refusal,
  TurnService,
} from '@world/os';
import type { Message } from '@world/sdk';
import type { Run, RunState, RunStep } from './run';

/** Most commands end within this time. For a slower one, the run frees its worker's slot and waits as a timer. */
const WAIT_MS = 1000;
/** How often a command is sent that an outage keeps from starting. */
const MOST_TRIES = 3;
const RESEND_WITHIN_MS = JOBS_KEPT_MS - HOUR_MS;
const FORGOTTEN =
  'This run was held up for about a week, and it is no longer known whether the command ran. Check before you repeat it.';

export interface Observation {
  text: string;
  ok: boolean;
  commands: CommandReport[];
  usage?: Usage;
}

/** A run whose last step is an action. */
interface Acting {
  run: Run;
  account: Account;
  steps: readonly RunStep[];
  signal: AbortSignal;
}

/**
 * Carries out runs' actions as turns of the OS. Each command's key is made of the run and the step, so an action that
 * is sent again, after a crash or a wait, repeats nothing and gives the real outcomes.
 */
@Injectable()
export class RunCommands {
  constructor(
    private readonly turns: TurnService,
    private readonly idempotency: IdempotencyService,
    private readonly commands: CommandService,
    private readonly catalogues: CatalogueService,
    private readonly ledger: Ledger,
  ) {}

  /** Gives what the model is to see, or what the run has to wait for. Rejects in an outage. */
  async send(acting: Acting, isResend: boolean): Promise<Observation | Required<Pick<RunState, 'waiting'>>> {
    const { run, steps } = acting;
    const message = messageOf(steps.at(-1));
    if (typeof message !== 'object') return failure(message!);
    const { waiting } = run.state;
    const awaited = waiting && (await this.ledger.find(waiting.job));
    const tries = (waiting?.tries ?? 1) + Number(awaited?.isCalledOff ?? false);
    // Once the ledger has deleted the first jobs, sending the action again would run its commands again.
    if (tries > MOST_TRIES || steps.at(-1)!.at < Date.now() - RESEND_WITHIN_MS) {
      if (!awaited) return failure(FORGOTTEN);
      const shown = await this.take(acting, { ...message, text: `jobs wait ${waiting.job}` }, 'late', true);
      const status = awaited.outcome!.status;
      const commands = waiting.commands.map((each) =>
        each.job === waiting.job ? { ...each, status } : each,
      );
      return { text: shown.text, ok: false, commands };
    }
    const { awaits, ...observation } = await this.take(acting, message, 'sent', isResend);
    return awaits ? { waiting: { job: awaits, commands: observation.commands, tries } } : observation;
  }

  /** Cancels what an ended run has under way. Gives the jobs of its last action, if that was never observed. */
  async stop(run: Run, steps: readonly RunStep[], operator?: string): Promise<JobRecord[]> {
    const message = messageOf(steps.at(-1));
    const jobs = typeof message === 'object' ? await this.jobsOf(run, steps, message) : [];
    const admission = run.state.admission && (await this.ledger.find(run.state.admission));
    for (const { invocation, outcome } of [...jobs, ...(admission ? [admission] : [])]) {
      if (!outcome) await this.commands.cancel(invocation, operator);
    }
    return jobs;
  }

  /** If the model of an ended run never replied to its last observation, the messages in that are left for another run. */
  async returnMessages(run: Run, steps: readonly RunStep[]): Promise<void> {
    const before = steps.slice(0, -1);
    const message = steps.at(-1)?.step === 'observe' && messageOf(before.at(-1));
    if (typeof message !== 'object') return;
    for (const job of await this.jobsOf(run, before, message)) await this.ledger.markNotShown(job);
  }

  private async take(
    { run, account, steps, signal }: Acting,
    message: ToolMessage,
    kind: Kind,
    isResend: boolean,
  ) {
    const client = {
      signal,
      get gone() {
        return signal.aborted;
      },
    };
    try {
      const { screen, commands, awaits, usage } = await this.turns.run(
        {
          account,
          agentName: run.agent.name,
          conversation: new Conversation([...exchangesIn(steps), { role: 'user', content: message.text }]),
          bare: message.bare,
          durable: { id: attemptOf(run, steps, kind), isResend },
          waitMs: WAIT_MS,
        },
        client,
      );
      const ok = commands.length > 0 && commands.every(({ status }) => status === 'ok');
      const ran = commands.filter(({ status }) => status !== 'skipped');
      return { text: screen, ok, commands: ran.map(({ replayed, ...command }) => command), awaits, usage };
    } catch (error) {
      // An `invalid` refusal is a mistake in the command, which the model can correct.
      if (!(error instanceof Refusal && error.reason === 'invalid')) throw error;
      return { ...failure(error.message), awaits: undefined };
    }
  }

  private async jobsOf(run: Run, steps: readonly RunStep[], { text }: ToolMessage): Promise<JobRecord[]> {
    const reading = (await this.catalogues.current()).interpret(text);
    const count = reading.kind === 'commands' ? reading.commands.length : 1;
    const jobs = await this.idempotency.recordOf(attemptOf(run, steps, 'sent'), true).findEarlier(count);
    // If a pipe has stopped at a command that waits for approval, that command's job takes the pipe's place.
    const latest = jobs.map(async (job) => {
      const held = job?.invocation.stages && job.outcome?.pending?.isHeld && job.outcome.pending;
      return (held && (await this.ledger.find(held.id))) || job;
    });
    return (await Promise.all(latest)).filter((job) => job !== undefined);
  }
}

type Kind = 'sent' | 'late';

const attemptOf = ({ id }: Run, steps: readonly RunStep[], kind: Kind) => `${id}:${steps.length}:${kind}`;
const messageOf = (step?: RunStep) => (step?.step === 'action' ? messageFor(step) : undefined);
const failure = (text: string): Observation => ({ text, ok: false, commands: [] });

/** The run's conversation with the OS, from which commands such as `exo query` take their memory. */
function exchangesIn(steps: readonly RunStep[]): Message[] {
  const exchanges = steps.flatMap((step, index): Message[] => {
    const message = step.step === 'observe' && messageOf(steps[index - 1]);
    if (typeof message !== 'object' || step.step !== 'observe') return [];
    return [
      { role: 'user', content: message.text },
      { role: 'assistant', content: step.content },
    ];
  });
  return exchanges.slice(-REMEMBERED_MESSAGES);
}
