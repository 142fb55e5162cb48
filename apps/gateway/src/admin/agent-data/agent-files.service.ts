import { Injectable } from '@nestjs/common';
import type { WorkspaceEntry, WrittenFile } from '@world/admin-api';
import type { ContentRef, Outcome } from '@world/jobs';
import { Contents, FILES_QUEUE, type OperatorCall, OperatorJobs } from '@world/os';
import { Store } from '@world/store';
import type { FastifyReply } from 'fastify';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { sendFile } from '../../http/send-file';
import { attachmentHeaders } from '../../shared/file-headers';
import { HttpClient } from '../../turn/http-client';
import { errorOf, noFileName } from '../../workspace/failures';
import { LEAST_WAIT_SECONDS } from '../../workspace/file-jobs.service';
import { FLAGS, placeOf } from '../../workspace/file-request';
import { Transfers } from '../../workspace/transfers.service';
import { type FoundAgent, requireNotDeleted } from '../find-agent';

/** An operator's access to an agent's files. A worker runs the `file` commands, since a gateway may have no workspaces. */
@Injectable()
export class AgentFilesService {
  constructor(
    private readonly store: Store,
    private readonly jobs: OperatorJobs,
    private readonly contents: Contents,
    private readonly transfers: Transfers,
  ) {}

  async list(agent: FoundAgent, reply: FastifyReply): Promise<{ data: WorkspaceEntry[] }> {
    const { bytes } = this.contents.take(await this.fetch(agent, reply, 'list'));
    const { data } = (await json(Readable.from(bytes))) as { data: WorkspaceEntry[] };
    return { data: data.map((entry) => (entry.type === 'file' ? entry : { ...entry, size: null })) };
  }

  download(agent: FoundAgent, reply: FastifyReply): Promise<void> {
    const headers = attachmentHeaders(posix.basename(placeOf(reply.request).path));
    return this.transfers.inTurn(transferOf(agent, reply), 'downloads', async () =>
      sendFile(reply, this.contents.take(await this.fetch(agent, reply, 'read')), headers),
    );
  }

  async upload(agent: FoundAgent, reply: FastifyReply): Promise<WrittenFile> {
    const { path, isFolder } = placeOf(reply.request);
    if (isFolder) throw noFileName();
    const transfer = transferOf(agent, reply);
    const { content } = await this.transfers.inTurn(transfer, 'uploads', () =>
      this.transfers.receive(transfer),
    );
    await this.run(agent, { action: 'write', text: path, effect: 'write', stdin: content });
    return { status: 'ok', path, size: content.size };
  }

  private async fetch(agent: FoundAgent, reply: FastifyReply, action: 'list' | 'read'): Promise<ContentRef> {
    const { signal } = new HttpClient(reply);
    const call = { action, text: placeOf(reply.request).path, flags: FLAGS[action], piped: true, signal };
    return (await this.run(agent, { ...call, effect: 'read' })).content!;
  }

  private async run(agent: FoundAgent, call: Omit<OperatorCall, 'queue' | 'waitSeconds'>): Promise<Outcome> {
    // Any `file` command would make the workspace again.
    await requireNotDeleted(this.store, agent);
    const outcome = await this.jobs.run(agent, {
      ...call,
      queue: FILES_QUEUE,
      waitSeconds: LEAST_WAIT_SECONDS,
    });
    if (outcome.status !== 'ok') throw errorOf(outcome);
    return outcome;
  }
}

function transferOf(agent: FoundAgent, reply: FastifyReply) {
  return { account: { id: agent.accountId }, agent, reply };
}
