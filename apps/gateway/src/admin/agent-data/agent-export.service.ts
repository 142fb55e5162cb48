import { Injectable } from '@nestjs/common';
import { plainFileName } from '@world/common';
import { WORKSPACES } from '@world/environments';
import { contentOf } from '@world/jobs';
import { Contents, OperatorJobs } from '@world/os';
import { type BlobRef, Store } from '@world/store';
import { packTar, type TarEntry, unpackTar } from '@world/workspace';
import type { FastifyReply } from 'fastify';
import { sendFile } from '../../http/send-file';
import { attachmentHeaders } from '../../shared/file-headers';
import { HttpClient } from '../../turn/http-client';
import { errorOf } from '../../workspace/failures';
import { type FoundAgent, requireNotDeleted } from '../find-agent';
import { StoredEntries } from './stored-entries';

/** Streams all that an agent keeps as one .tar.gz. */
@Injectable()
export class AgentExportService {
  constructor(
    private readonly store: Store,
    private readonly jobs: OperatorJobs,
    private readonly contents: Contents,
  ) {}

  async send(agent: FoundAgent, reply: FastifyReply): Promise<void> {
    await requireNotDeleted(this.store, agent);
    // First, so that a missing worker is an error with a message, and not a broken download.
    const workspace = await this.packWorkspace(agent, new HttpClient(reply).signal);
    const name = `${plainFileName(agent.name || agent.account) || agent.id}.tar.gz`;
    const headers = { ...attachmentHeaders(name), 'content-type': 'application/gzip' };
    const bytes = packTar(this.entries(agent, workspace));
    await sendFile(reply, { bytes }, headers).finally(() => this.contents.release(workspace));
  }

  private async *entries(agent: FoundAgent, workspace: BlobRef): AsyncGenerator<TarEntry> {
    yield* new StoredEntries(this.store, agent).all();
    yield* unpackTar(this.store.blobs.read(workspace));
    await requireNotDeleted(this.store, agent);
  }

  private async packWorkspace(agent: FoundAgent, signal: AbortSignal): Promise<BlobRef> {
    const call = {
      queue: WORKSPACES.queue,
      action: 'pack',
      text: '',
      waitSeconds: WORKSPACES.timeoutSeconds,
    };
    const outcome = await this.jobs.run(agent, { ...call, effect: 'read', signal });
    if (outcome.status === 'ok') return JSON.parse(contentOf(outcome)) as BlobRef;
    throw errorOf({ ...outcome, reason: `The agent's workspace could not be read. ${outcome.reason}` });
  }
}
