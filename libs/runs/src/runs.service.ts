import { Injectable } from '@nestjs/common';
import { batched } from '@world/common';
import { Timers } from '@world/os';
import { type RunFilter, type RunRow, Store } from '@world/store';
import { DefinitionsService } from './agents/definitions.service';
import { RunCommands } from './run-commands';
import { type Brief, type Run, runIdOf, runOf, type RunStep } from './run';

export const STEPS_QUEUE = 'agent.runs';

export interface NewRun extends Brief, Pick<Run, 'accountId' | 'origin'> {
  /** From `runIdOf`. Default: a new one. */
  id?: string;
  /** A held job that an operator has to approve before the run may begin. */
  admission?: string;
}

/** Starts, finds and cancels hosted runs, in any process. Reads of one moment share a query. */
@Injectable()
export class RunsService {
  private readonly rowOf = batched((ids: readonly string[]) => this.store.runs.find(ids));
  private readonly stepsOf = batched((runs: readonly { id: string; from: number }[]) =>
    this.store.runs.steps(runs),
  );

  constructor(
    private readonly store: Store,
    private readonly timers: Timers,
    private readonly commands: RunCommands,
    private readonly definitions: DefinitionsService,
  ) {}

  /**
   * Gives the run with this id, which may be an earlier call's. A run that no client starts is not made while its
   * agent has another such run, and then this gives nothing.
   */
  async start({ id = runIdOf(), accountId, origin, admission, ...brief }: NewRun): Promise<Run | undefined> {
    const row: RunRow = {
      id,
      account_id: accountId,
      agent_id: brief.agent.id,
      origin,
      brief: JSON.stringify(await this.withDefinition(brief)),
      status: admission ? 'waiting' : 'queued',
      version: 0,
      state: JSON.stringify({ admission }),
      ending: null,
      input_tokens: 0,
      output_tokens: 0,
      usd: 0,
      created_at: Date.now(),
      ended_at: null,
    };
    if (!(await this.store.runs.insert(row, STEPS_QUEUE))) return this.find(id);
    this.timers.hurry({ queue: STEPS_QUEUE, accountId });
    return runOf(row);
  }

  async find(id: string): Promise<Run | undefined> {
    const row = /^\w{1,64}$/.test(id) ? await this.rowOf(id) : undefined;
    return row && runOf(row);
  }

  async steps(id: string, from = 0): Promise<RunStep[]> {
    return (await this.stepsOf({ id, from })).map((step) => JSON.parse(step) as RunStep);
  }

  /** Newest first. */
  async list(filter: RunFilter): Promise<Run[]> {
    return (await this.store.runs.list(filter)).map(runOf);
  }

  /** Whether the agent has a run that has not ended. */
  isAtWork(agentId: string): Promise<boolean> {
    return this.store.runs.hasUnfinished(agentId);
  }

  /** Gives the run as it then is. One that had ended stays as it was. */
  async cancel(run: Run, operator?: string): Promise<Run> {
    const isCancelled = await this.store.runs.cancel(run.id);
    const latest = (await this.find(run.id)) ?? run;
    if (isCancelled) {
      // The run's timer would also stop the step and its command, but only once a worker is free.
      await this.store.timers.interrupt(run.id);
      await this.commands.stop(latest, await this.steps(run.id), operator).catch(() => {});
    }
    return latest;
  }

  /** A hosted agent's instructions and model hold for all of its runs, whoever starts them. */
  private async withDefinition(brief: Brief): Promise<Brief> {
    const { instructions, model = brief.model } =
      (await this.definitions.find(brief.agent.id))?.definition ?? {};
    const all = [instructions, brief.instructions].filter(Boolean).join('\n\n');
    return { ...brief, model, instructions: all || undefined };
  }
}
