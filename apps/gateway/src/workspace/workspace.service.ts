import { Injectable } from '@nestjs/common';
import type { Outcome } from '@world/jobs';
import { AgentsService, CatalogueService, CommandService, Contents, IdempotencyService } from '@world/os';
import { BlobGoneError, Store } from '@world/store';
import type { FastifyReply } from 'fastify';
import { posix } from 'node:path';
import { ApiError } from '../http/api-error';
import { sendFile } from '../http/send-file';
import { fileHeaders } from '../shared/file-headers';
import { turnOptionsOf } from '../turn/turn-headers';
import { errorOf, noFileName } from './failures';
import { type FileJob, FileJobs } from './file-jobs.service';
import { commandOf, type FileAction, type FileRequest, placeOf } from './file-request';
import { Transfers } from './transfers.service';

const LIST_HEADERS = {
  'content-type': 'application/json; charset=utf-8',
  'x-content-type-options': 'nosniff',
};

/** Answers requests about an agent's files by running `file` commands, since a gateway may have no workspaces. */
@Injectable()
export class WorkspaceService {
  constructor(
    private readonly store: Store,
    private readonly agents: AgentsService,
    private readonly catalogues: CatalogueService,
    private readonly commands: CommandService,
    private readonly contents: Contents,
    private readonly idempotency: IdempotencyService,
    private readonly jobs: FileJobs,
    private readonly transfers: Transfers,
  ) {}

  get(reply: FastifyReply, jobId: unknown): Promise<void> {
    return this.serve(reply, (request) =>
      this.transfers.inTurn(request, 'downloads', async () => {
        const action = request.isFolder ? 'list' : 'read';
        if (request.dryRun) return this.plan(request, action);
        let job = await (jobId === undefined
          ? this.jobs.run(request, action)
          : this.jobs.find(request, jobId));
        if (job.outcome?.code === 'is_folder') job = await this.jobs.run(request, 'list');
        if (job.outcome?.status !== 'ok') return report(request, job);
        await this.sendContent(request, job.action, job.outcome);
      }),
    );
  }

  put(reply: FastifyReply): Promise<void> {
    return this.serve(reply, async (request) => {
      if (request.isFolder) throw noFileName();
      if (request.dryRun) return this.plan(request, 'write');
      const attempt = await this.beginAttempt(request, 'write');
      // A resend is told what became of the first, whatever has changed since.
      const [earlier] = (await attempt?.findEarlier(1)) ?? [];
      const refusal = !earlier && (await this.commands.precheck(commandOf(request, 'write')));
      if (refusal) throw errorOf(refusal);

      const upload = await this.transfers.inTurn(request, 'uploads', () => this.transfers.receive(request));
      const write = async () => {
        if (attempt) {
          await this.beginAttempt({ ...request, idempotencyKey: attempt.keyOf(0) }, upload.digest!);
        }
        return this.jobs.run(request, 'write', { stdin: upload.content, idempotencyKey: attempt?.keyOf(0) });
      };
      const job = await write().catch((error: unknown) => {
        this.contents.release(upload.content);
        throw error;
      });
      // The first attempt's job has its own copy.
      if (job.isReplayed) this.contents.release(upload.content);
      report(request, job, { size: upload.content.size });
    });
  }

  delete(reply: FastifyReply): Promise<void> {
    return this.serve(reply, async (request) => {
      if (request.dryRun) return this.plan(request, 'delete');
      const attempt = await this.beginAttempt(request, 'delete');
      report(request, await this.jobs.run(request, 'delete', { idempotencyKey: attempt?.keyOf(0) }));
    });
  }

  private async serve(reply: FastifyReply, answer: (request: FileRequest) => Promise<void>): Promise<void> {
    const { account, agentName, dryRun = false, idempotencyKey } = turnOptionsOf(reply.request);
    const { path, isFolder } = placeOf(reply.request);
    await this.store.onBehalfOf(account.id, async () => {
      const agent = await this.agents.identify(account, agentName);
      const catalogue = await this.catalogues.current();
      await answer({ reply, account, agent, catalogue, path, isFolder, dryRun, idempotencyKey });
    });
  }

  /** Refuses an idempotency key that was used for another path, or with another `purpose`. */
  private async beginAttempt({ agent, path, idempotencyKey }: FileRequest, purpose: string) {
    if (!idempotencyKey) return undefined;
    const messages = [{ role: 'user', content: `${purpose} ${path}` }] as const;
    return this.idempotency.begin(agent, { idempotencyKey, conversation: { messages } }, Date.now());
  }

  private plan(request: FileRequest, action: FileAction): void {
    const fault = this.commands.check(commandOf(request, action));
    if (fault) throw errorOf(fault);
    void request.reply.send({ status: 'planned', path: request.path });
  }

  private async sendContent({ reply, path }: FileRequest, action: FileAction, { content }: Outcome) {
    const headers = action === 'list' ? LIST_HEADERS : fileHeaders(posix.basename(path));
    const gone = () =>
      new ApiError(410, 'content_gone', 'What that job read has been fetched, or has expired.');
    if (!content) throw gone();
    await sendFile(reply, this.contents.take(content), headers).catch((error: unknown) => {
      throw error instanceof BlobGoneError ? gone() : error;
    });
  }
}

function report(
  { reply, path }: FileRequest,
  { id, outcome, isHeld, isReplayed }: FileJob,
  facts = {},
): void {
  if (outcome && outcome.status !== 'ok') throw errorOf(outcome);
  const state = outcome ? { status: 'ok' } : { status: 'pending', job: id, held: isHeld };
  void reply.status(outcome ? 200 : 202).send({ ...state, path, ...facts, replayed: isReplayed });
}
