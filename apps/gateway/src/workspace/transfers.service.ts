import { Injectable } from '@nestjs/common';
import { FairSemaphore, formatSize, MB, withDeadline } from '@world/common';
import { Settings } from '@world/config';
import type { ContentRef } from '@world/jobs';
import { Contents, StorageQuota } from '@world/os';
import { createHash } from 'node:crypto';
import { ApiError } from '../http/api-error';
import { readBytes } from '../http/read-bytes';
import { HttpClient } from '../turn/http-client';
import type { FileRequest } from './file-request';

const AT_ONCE = 8;
const TURN_SECONDS = 30;

type Direction = 'uploads' | 'downloads';

type Transfer = Pick<FileRequest, 'agent' | 'reply' | 'idempotencyKey'> & { account: { id: string } };

export interface Upload {
  content: ContentRef;
  /** Only for a request with an idempotency key. */
  digest?: string;
}

/** Bounds what the files on their way through this gateway take, for each key. */
@Injectable()
export class Transfers {
  private readonly slots = new Map<string, FairSemaphore>();
  /** The bytes of uploads that are not complete, which the store does not count yet. */
  private readonly arriving = new Map<string, number>();

  constructor(
    private readonly settings: Settings,
    private readonly contents: Contents,
    private readonly quota: StorageQuota,
  ) {}

  /** Runs the work once the key has a free slot for it. */
  async inTurn<Value>(
    { account, agent, reply }: Transfer,
    direction: Direction,
    work: () => Promise<Value>,
  ): Promise<Value> {
    const key = `${account.id} ${direction}`;
    const slots = this.slots.get(key) ?? new FairSemaphore(AT_ONCE, 0);
    this.slots.set(key, slots);
    const cause = `This key already has ${AT_ONCE} ${direction} under way. Try again shortly.`;
    const late = () => new ApiError(429, 'too_many_transfers', cause);
    const { signal } = new HttpClient(reply);
    const release = await withDeadline({ timeoutMs: TURN_SECONDS * 1000, late, signal }, (scope) =>
      slots.acquire(agent.id, scope.signal),
    ).catch(() => Promise.reject(late()));
    return work().finally(release);
  }

  /** Takes a body into the store, where it counts as the key's until the worker has written the file. */
  async receive({ account, agent, reply, idempotencyKey }: Transfer): Promise<Upload> {
    const free = this.settings.storage.limitMb * MB - (await this.quota.usedBy(account.id));
    const count = (bytes: number) => {
      this.arriving.set(account.id, (this.arriving.get(account.id) ?? 0) + bytes);
    };
    let size = 0;
    const requireRoom = (total: number) => {
      this.requireFileSize(total);
      const room = free - ((this.arriving.get(account.id) ?? 0) - size);
      if (total > room) throw this.storageFull(room);
    };
    requireRoom(Number(reply.request.headers['content-length'] ?? 0));

    const hash = idempotencyKey ? createHash('sha256') : undefined;
    async function* checked() {
      for await (const piece of readBytes(reply.request.raw)) {
        requireRoom(size + piece.length);
        size += piece.length;
        count(piece.length);
        hash?.update(piece);
        yield piece;
      }
    }
    const content = await this.contents.put(checked(), agent).finally(() => count(-size));
    return { content, digest: hash?.digest('hex') };
  }

  private requireFileSize(bytes: number): void {
    const { fileMb } = this.settings.shell;
    if (bytes <= fileMb * MB) return;
    throw new ApiError(413, 'too_large', `The file is over the limit of ${fileMb} MB (SHELL_FILE_MB).`);
  }

  private storageFull(room: number): ApiError {
    const left = `${formatSize(Math.max(room, 0))} left of its ${this.settings.storage.limitMb} MB`;
    const cause = `A file passes through the database, where this key has ${left} (WORLD_STORAGE_MB).`;
    return new ApiError(507, 'storage_full', cause);
  }
}
