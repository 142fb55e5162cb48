import type { Content } from '@world/sdk';

/** All of the content, or nothing if it is over the limit. */
export async function bufferOf({ size, bytes }: Content, maxBytes: number): Promise<Buffer | undefined> {
  const parts: Uint8Array[] = [];
  for await (const piece of bytes) {
    // Checked inside the loop, because leaving a loop is what releases the content's source.
    if (size > maxBytes) return undefined;
    parts.push(piece);
  }
  return Buffer.concat(parts);
}
