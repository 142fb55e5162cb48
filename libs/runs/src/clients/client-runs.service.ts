import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import { notRun, type Outcome } from '@world/jobs';
import {
  type Account,
  agentCall,
  AgentsService,
  CatalogueService,
  type CommandRequest,
  CommandService,
  type CommandStatus,
  hasLeft,
  IdempotencyService,
  Refusal,
  render,
  textOf,
  type TurnClient,
} from '@world/os';
import { Store } from '@world/store';
import { runIdOf } from '../run';
import { RunsService } from '../runs.service';
import { labelReplyTo } from './label-reply';
import { RunFollower } from './run-follower';
import { RunView } from './run-view';
import { isRunId, ownedBy, type TaskReply, type TaskRequest } from './task';
import { TaskContext } from './task-context';

/** Starts, finds and cancels runs for the holder of a key. */
@Injectable()
export class ClientRuns {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly agents: AgentsService,
    private readonly catalogues: CatalogueService,
    private readonly idempotency: IdempotencyService,
    private readonly commands: CommandService,
    private readonly context: TaskContext,
    private readonly runs: RunsService,
    private readonly follower: RunFollower,
  ) {}

  /** Gives the task's run, which may be an earlier attempt's, or the whole reply if there is to be none. */
  start(request: TaskRequest, client: TurnClient): Promise<RunView | TaskReply> {
    const { account, conversation } = request;
    return this.store.onBehalfOf(account.id, async () => {
      try {
        const id = conversation.command.trim();
        if (isRunId(id)) return (await this.find(account, id)) ?? noSuchRun(id);
        const label = request.background ? undefined : labelReplyTo(conversation);
        return label === undefined ? await this.submit(request, client) : { text: label, commands: [] };
      } finally {
        conversation.release();
      }
    });
  }

  /** Gives nothing for another key's run. */
  async find(account: Account, id: string): Promise<RunView | undefined> {
    const run = ownedBy(account, await this.runs.find(id));
    return run && this.follower.refresh(new RunView(run));
  }

  async cancel(account: Account, id: string): Promise<RunView | undefined> {
    const run = ownedBy(account, await this.runs.find(id));
    return run && this.follower.refresh(new RunView(await this.runs.cancel(run)));
  }

  private async submit(request: TaskRequest, client: TurnClient): Promise<RunView | TaskReply> {
    const arrivedAt = Date.now();
    const { account, background, previous, instructions } = request;
    const assignment = await this.context.assignmentOf(request);
    const agent = await this.agents.identify(account, request.agentName);
    const catalogue = await this.catalogues.current();
    const command = agentCall(catalogue, assignment.task);
    const submission = { account, agent, catalogue, command, isAbandoned: () => hasLeft(client) };

    const fault = request.dryRun ? this.commands.check(submission) : undefined;
    if (fault) return refusal(command, fault);
    if (request.dryRun) return noRun(command, 'planned', 'Dry run: would start a run with this task.');
    const { needs } = catalogue.find(command)!.spec;
    if (needs) return refusal(command, notRun(`No model is set up. The operator must set ${needs}.`));
    if (await hasLeft(client)) return refusal(command, notRun('Its client had left.'));

    // The same messages to another model, or after another response, are another request.
    const kind = { role: 'system', content: `agent run ${previous ?? ''}` } as const;
    const conversation = { messages: [kind, ...request.conversation.messages] };
    const attempt = await this.idempotency.begin(agent, { ...request, conversation }, arrivedAt);
    const job = await this.commands.submit({ ...submission, idempotencyKey: attempt.keyOf(0) });
    // The wait ends at once, unless an earlier attempt at the same request is being admitted right now.
    const event = await job.wait(arrivedAt + this.settings.jobs.waitSeconds * 1000, client);
    if (!event) {
      const problem =
        'An earlier attempt at this request has not been admitted yet. Sending it again is safe.';
      throw new Refusal('unavailable', 'still_admitting', problem);
    }
    const outcome = event.type === 'ended' ? event.outcome : undefined;

    const id = runIdOf(job.id);
    // The command only checks the policy. If its outcome is unknown, its gateway died while it ran, so the check had
    // passed.
    if (outcome && outcome.status !== 'ok' && outcome.status !== 'unknown') {
      return (job.replay && (await this.find(account, id))) ?? refusal(command, outcome);
    }
    const run = await this.runs.start({
      ...assignment,
      id,
      accountId: account.id,
      agent,
      origin: 'client',
      admission: outcome ? undefined : job.id,
      request: { background, previous, instructions },
    });
    const view = new RunView(run!, job.replay && true);
    return job.replay || !outcome ? this.follower.refresh(view) : view;
  }
}

type Call = CommandRequest['command'];

function noRun(command: Call, status: CommandStatus, text: string): TaskReply {
  return { text, commands: [{ ...command, corrected: false, status }] };
}

function refusal(command: Call, outcome: Outcome): TaskReply {
  return { ...noRun(command, outcome.status, textOf(render(outcome))), isRefused: true };
}

function noSuchRun(id: string): TaskReply {
  return { text: `This key has no run ${id}. It may have expired.`, commands: [], isRefused: true };
}
