import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import type { Outcome } from '@world/jobs';
import { type CommandRequest, CommandService, Contents, Ledger } from '@world/os';
import { ApiError } from '../http/api-error';
import { HttpClient } from '../turn/http-client';
import { commandOf, type FileAction, type FileRequest } from './file-request';

/** A large file may take longer than agents are kept waiting. Node's `fetch` gives up after 300 s. */
export const LEAST_WAIT_SECONDS = 240;

/** How far a command had come when its request stopped waiting. */
export interface FileJob {
  id: string;
  action: FileAction;
  /** Once it has ended. */
  outcome?: Outcome;
  isHeld?: boolean;
  isReplayed?: boolean;
}

/** Runs the `file` commands that requests stand for. */
@Injectable()
export class FileJobs {
  constructor(
    private readonly settings: Settings,
    private readonly commands: CommandService,
    private readonly contents: Contents,
    private readonly ledger: Ledger,
  ) {}

  /** Rejects only if it leaves nothing running. */
  async run(
    request: FileRequest,
    action: FileAction,
    input: Pick<CommandRequest, 'stdin' | 'idempotencyKey'> = {},
  ): Promise<FileJob> {
    const client = new HttpClient(request.reply);
    const waitUntil = Date.now() + Math.max(this.settings.jobs.waitSeconds, LEAST_WAIT_SECONDS) * 1000;
    const command = { ...commandOf(request, action), ...input, waitUntil };
    const job = await this.commands.submit(command);
    const event = await job.wait(waitUntil, client);
    const state = { id: job.id, action, isReplayed: job.replay && true };
    if (event?.type === 'ended') return { ...state, outcome: event.outcome };
    if (event || !command.piped || (!client.gone && (await job.keep()))) {
      return { ...state, isHeld: event?.type === 'held' };
    }
    // It may end all the same, with content that nobody will fetch.
    void job.outcome.then(({ content }) => this.contents.release(content));
    await job.cancel().catch(() => {});
    throw new ApiError(504, 'too_slow', 'The read outlasted the wait, and could not be kept as a job.');
  }

  /** The read or list that an earlier request for this path left pending. */
  async find(request: FileRequest, id: unknown): Promise<FileJob> {
    const record = typeof id === 'string' && /^\w{1,40}$/.test(id) ? await this.ledger.find(id) : undefined;
    const action = (['read', 'list'] as const).find((action) => {
      const { command } = commandOf(request, action);
      const { agent, environment, action: ran, input, piped } = record?.invocation ?? {};
      const isSame = environment === command.environment && ran === action && input?.text === command.text;
      return isSame && piped && agent?.id === request.agent.id;
    });
    if (!record || !action) {
      throw new ApiError(404, 'job_not_found', 'This agent has no such job that reads this path.', 'job');
    }
    // The key may have been narrowed since.
    const outcome = this.commands.check(commandOf(request, action)) ?? record.outcome;
    return { id: record.invocation.id, action, outcome, isHeld: record.state === 'held' };
  }
}
