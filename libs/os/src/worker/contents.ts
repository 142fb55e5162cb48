import { Injectable } from '@nestjs/common';
import { decodeUnicode, HOUR_MS, MB } from '@world/common';
import { Settings } from '@world/config';
import type { ContentRef, Invocation, Wording } from '@world/jobs';
import { type Agent, type Bytes, CommandError, type Content } from '@world/sdk';
import { Store } from '@world/store';
import { Readable } from 'node:stream';
import { buffer, json } from 'node:stream/consumers';

/** Well within the longest string that Node can make. */
const LONGEST_TEXT = 256 * MB;
const INLINE_BYTES = 16_384;
/** Outlasts the day for which a command can await approval. Whoever reads a content lets it go sooner. */
export const CONTENT_KEPT_MS = 26 * HOUR_MS;

/** Carries the input and the whole output of commands between processes, never through Redis if they are large. */
@Injectable()
export class Contents {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
  ) {}

  /** For content that is text. */
  get maxCharacters(): number {
    return Math.min(this.settings.shell.fileMb * MB, LONGEST_TEXT);
  }

  tooLarge(): CommandError {
    const limit = `${this.settings.shell.fileMb} MB (SHELL_FILE_MB)`;
    return new CommandError(`The content is over the limit of ${limit}.`, { code: 'too_large' });
  }

  /** Fails with the code `too_large` past the size of a file, and then keeps nothing. */
  async put(source: Bytes, agent: Agent, signal?: AbortSignal): Promise<ContentRef> {
    const chunks = this.bounded(source, signal);
    const first: Uint8Array[] = [];
    for (let size = 0; size <= INLINE_BYTES;) {
      const next = await chunks.next();
      if (next.done) return { size, base64: Buffer.concat(first).toString('base64') };
      // Copied, since a source may fill its buffer again.
      first.push(Buffer.from(next.value));
      size += next.value.length;
    }
    const all = async function* () {
      yield* first;
      yield* chunks;
    };
    const blob = { agentId: agent.id, expiresAt: Date.now() + CONTENT_KEPT_MS };
    return this.store.blobs.add(all(), blob).finally(() => chunks.return());
  }

  open(ref: ContentRef): Content {
    return {
      size: ref.size,
      bytes: 'id' in ref ? this.store.blobs.read(ref) : [Buffer.from(ref.base64, 'base64')],
    };
  }

  /** As a program wrote it, so that one cut character spoils no other. Bytes may hold a secret, and text must not. */
  async readText(ref: ContentRef): Promise<string> {
    return this.settings.redactor.hide(decodeUnicode(await buffer(Readable.from(this.open(ref).bytes))));
  }

  /** As `open`, for the last reader: the content is released when its bytes have been read, or given up. */
  take(ref: ContentRef): Content {
    const { size, bytes } = this.open(ref);
    const release = () => this.release(ref);
    const once = async function* () {
      try {
        yield* bytes;
      } finally {
        release();
      }
    };
    return { size, bytes: once() };
  }

  /** Never inline, however short, since the point is to keep it out of the job. */
  putWording(wording: Wording, agent: Agent): Promise<ContentRef> {
    const blob = { agentId: agent.id, expiresAt: Date.now() + CONTENT_KEPT_MS };
    return this.store.blobs.add([Buffer.from(JSON.stringify(wording))], blob);
  }

  readWording(ref: ContentRef): Promise<Wording> {
    return json(Readable.from(this.open(ref).bytes)) as Promise<Wording>;
  }

  /** For a job that has run, or never will. */
  releaseInputOf({ stdin, unredacted }: Invocation): void {
    this.release(stdin);
    this.release(unredacted);
  }

  /** If this fails, the content expires. */
  release(ref: ContentRef | undefined): void {
    if (ref && 'id' in ref) this.store.blobs.remove(ref.id).catch(() => {});
  }

  private async *bounded(source: Bytes, signal?: AbortSignal): AsyncGenerator<Uint8Array, void, void> {
    let size = 0;
    for await (const bytes of source) {
      signal?.throwIfAborted();
      if ((size += bytes.length) > this.settings.shell.fileMb * MB) throw this.tooLarge();
      yield bytes;
    }
  }
}
