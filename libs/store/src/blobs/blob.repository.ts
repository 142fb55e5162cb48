import { freeSpentBuffers } from '@world/common';
import { randomBytes } from 'node:crypto';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Database } from '../database';
import type { BlobRef } from './blob.tables';

export interface NewBlob {
  /** It counts towards this agent's storage. */
  agentId: string;
  expiresAt: number;
  sharedAs?: string;
}

export class BlobGoneError extends Error {}

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const CHUNK_BYTES = 256 * 1024;
/** PostgreSQL sends a chunk as hex, which its driver gathers in buffers that it keeps doubling. */
const COPIES_WHEN_READ = 8;
/** The most that one statement deletes, so that it does not hold up others. */
const BYTES_DELETED_AT_ONCE = 32 * CHUNK_BYTES;

/** Bytes on their way between processes, kept in chunks so that nobody holds them whole. Ids are unguessable. */
export class BlobRepository {
  constructor(private readonly db: Database) {}

  /** If `source` fails, nothing is kept. */
  async add(source: Bytes, { agentId, expiresAt, sharedAs }: NewBlob): Promise<BlobRef> {
    const blob = { id: randomBytes(16).toString('hex'), size: 0 };
    // The row comes first, so that the chunks of a process that dies here expire too.
    await this.db
      .insertInto('blobs')
      .values({ ...blob, agent_id: agentId, shared_as: sharedAs ?? null, expires_at: expiresAt })
      .execute();
    try {
      for await (const bytes of inChunks(source)) {
        await this.db
          .insertInto('blob_chunks')
          .values({ blob_id: blob.id, position: blob.size, bytes })
          .execute();
        blob.size += bytes.length;
        freeSpentBuffers(bytes.length);
        await yieldToOthers();
      }
      await this.db.updateTable('blobs').set({ size: blob.size }).where('id', '=', blob.id).execute();
      return blob;
    } catch (error) {
      await this.remove(blob.id).catch(() => {});
      throw error;
    }
  }

  /** Fails, and never ends early, if the blob is removed meanwhile. */
  async *read({ id, size }: BlobRef): AsyncGenerator<Buffer> {
    for (let position = 0; position < size;) {
      const chunk = await this.db
        .selectFrom('blob_chunks')
        .select('bytes')
        .where('blob_id', '=', id)
        .where('position', '=', position)
        .executeTakeFirst();
      if (!chunk) throw new BlobGoneError('Its content has expired.');
      position += chunk.bytes.length;
      yield chunk.bytes;
      freeSpentBuffers(chunk.bytes.length * COPIES_WHEN_READ);
      await yieldToOthers();
    }
  }

  /** Whether all of it is still there. */
  async has({ id, size }: BlobRef): Promise<boolean> {
    const blob = this.db.selectFrom('blobs').select('id');
    return !!(await blob.where((eb) => eb.and({ id, size })).executeTakeFirst());
  }

  /** An expired blob is not found. */
  findShared(id: string): Promise<(BlobRef & { name: string; expiresAt: number }) | undefined> {
    return this.db
      .selectFrom('blobs')
      .select(['id', 'size', 'shared_as as name', 'expires_at as expiresAt'])
      .where('id', '=', id)
      .where('shared_as', 'is not', null)
      .where('expires_at', '>', Date.now())
      .$narrowType<{ name: string }>()
      .executeTakeFirst();
  }

  /** One that this agent has stored, and that is neither shared nor expired. */
  findOwn(id: string, agentId: string): Promise<BlobRef | undefined> {
    return this.db
      .selectFrom('blobs')
      .select(['id', 'size'])
      .where((eb) => eb.and({ id, agent_id: agentId }))
      .where('shared_as', 'is', null)
      .where('expires_at', '>', Date.now())
      .executeTakeFirst();
  }

  async keepUntil(id: string, expiresAt: number): Promise<void> {
    await this.db.updateTable('blobs').set({ expires_at: expiresAt }).where('id', '=', id).execute();
  }

  async remove(id: string): Promise<void> {
    // Its room is free at once, and if this process dies on the way, another deletes the rest.
    await this.db.updateTable('blobs').set({ size: 0, expires_at: 0 }).where('id', '=', id).execute();
    for (let end = BYTES_DELETED_AT_ONCE; ; end += BYTES_DELETED_AT_ONCE) {
      const chunks = this.db.selectFrom('blob_chunks').select('position').where('blob_id', '=', id);
      if (!(await chunks.limit(1).executeTakeFirst())) break;
      await this.db.deleteFrom('blob_chunks').where('blob_id', '=', id).where('position', '<', end).execute();
      await yieldToOthers();
    }
    await this.db.deleteFrom('blobs').where('id', '=', id).execute();
  }

  async removeExpired(): Promise<void> {
    const expired = this.db.selectFrom('blobs').select('id').where('expires_at', '<=', Date.now());
    for (const { id } of await expired.execute()) await this.remove(id);
  }
}

/** Each chunk is valid only until the next is asked for, since all of them share one buffer. */
async function* inChunks(source: Bytes): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  for await (const bytes of source) {
    for (let start = 0; start < bytes.length;) {
      const part = bytes.subarray(start, start + CHUNK_BYTES - filled);
      buffer.set(part, filled);
      [start, filled] = [start + part.length, filled + part.length];
      if (filled < CHUNK_BYTES) continue;
      yield buffer;
      filled = 0;
    }
  }
  if (filled > 0) yield buffer.subarray(0, filled);
}
