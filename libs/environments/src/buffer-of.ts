import type { Content } from '@world/sdk';

/** All of the content, or nothing if it is over the limit. */
export async function bufferOf({ size, bytes }: Content, maxBytes: number): Promise<Buffer | undefined> {
  const parts: Uint8Array[] = [];
  for await (const piece of bytes) {
    // Inside the loop, since only content that has been begun is let go.
    if (size > maxBytes) return undefined;
    parts.push(piece);
  }
  return Buffer.concat(parts);
}
