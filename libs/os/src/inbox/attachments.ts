import { Injectable } from '@nestjs/common';
import { head } from '@world/common';
import { type Agent, CommandError, type Files } from '@world/sdk';
import { BlobGoneError, type InboxMessage, Store } from '@world/store';
import { posix } from 'node:path';
import { describeInput, MESSAGES_KEPT_MS } from '../lifecycle';
import { CONTENT_KEPT_MS, Contents } from '../worker';

type Attachment = NonNullable<InboxMessage['file']>;

/** What stands in `--file` once the file has been copied. */
const COPY = /^copy:([0-9a-f]{32})\/([^/]+)$/;
const LONGEST_NAME = 200;

/** The files of messages. They are blobs, since the sender's and the recipient's workspaces may be on another worker. */
@Injectable()
export class Attachments {
  constructor(
    private readonly store: Store,
    private readonly contents: Contents,
  ) {}

  /** Copies a file as its command is submitted, so that what is approved is what is sent. Gives what stands for it. */
  async copy(path: string, agent: Agent, files: Files): Promise<string> {
    if (COPY.test(path)) return path;
    const { bytes } = await files.read(path);
    const { id } = await this.store.blobs.add(bytes, {
      agentId: agent.id,
      expiresAt: Date.now() + CONTENT_KEPT_MS,
    });
    return `copy:${id}/${head(posix.basename(path), LONGEST_NAME)}`;
  }

  async describe(copy: string, agent: Agent): Promise<string> {
    const file = await this.require(copy, agent);
    return `With a copy of ${file.name}, which cannot change. ${await describeInput(file, this.contents)}`;
  }

  /** Makes a copy last as long as its message. If the delivery fails, the copy goes. */
  async deliver<Value>(
    copy: string,
    agent: Agent,
    deliver: (file: Attachment) => Promise<Value>,
  ): Promise<Value> {
    const file = await this.require(copy, agent);
    await this.store.blobs.keepUntil(file.id, Date.now() + MESSAGES_KEPT_MS);
    return deliver(file).catch((error: unknown) => {
      if (error instanceof CommandError) this.contents.release(file);
      throw error;
    });
  }

  async save({ id, file }: InboxMessage, path: string | undefined, files: Files): Promise<string> {
    if (!file) throw new CommandError(`Message ${id} has no file.`);
    return files
      .write(path ?? `inbox/${id}/${file.name}`, this.store.blobs.read(file))
      .catch((error: unknown) => {
        throw error instanceof BlobGoneError ? new CommandError(`The file of message ${id} is gone.`) : error;
      });
  }

  private async require(copy: string, agent: Agent): Promise<Attachment> {
    const [, id = '', name = ''] = COPY.exec(copy) ?? [];
    const blob = await this.store.blobs.findOwn(id, agent.id);
    if (blob) return { ...blob, name };
    throw new CommandError('That copy of the file has expired. Send it again by its path.');
  }
}
