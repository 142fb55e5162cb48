import { within } from '@world/common';
import type { Bytes } from '@world/sdk';
import { MAX_TEXT_BYTES, tooLarge } from './task';

/** All the bytes in memory of their own, or an error that calls them `what`. Their source is closed in every case. */
export async function readAll(bytes: Bytes, what: string, signal: AbortSignal): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const read = async () => {
    for await (const chunk of bytes) {
      signal.throwIfAborted();
      if ((size += chunk.length) > MAX_TEXT_BYTES) throw tooLarge(what);
      chunks.push(chunk);
    }
  };
  await within(Infinity, read(), signal);
  signal.throwIfAborted();

  // Not `Buffer.concat`: a small buffer is part of a pool, and another thread would be sent all of that.
  const all = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    all.set(chunk, offset);
    offset += chunk.length;
  }
  return all;
}
