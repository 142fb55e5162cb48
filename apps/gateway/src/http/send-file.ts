import { withDeadline } from '@world/common';
import type { Bytes } from '@world/sdk';
import type { FastifyReply } from 'fastify';
import type { ServerResponse } from 'node:http';

const STALL_MS = 60_000;

const PRIVATE = { 'cache-control': 'no-store', 'referrer-policy': 'no-referrer', 'x-robots-tag': 'noindex' };

/**
 * Streams bytes that an agent made, a piece at a time. It rejects only if they fail before the reply has begun. After
 * that a failure breaks the connection, so that no client takes a part for the whole.
 */
export async function sendFile(
  reply: FastifyReply,
  { size, bytes }: { size?: number; bytes: Bytes },
  headers: Record<string, string>,
): Promise<void> {
  const response = reply.raw;
  const begin = () => {
    if (response.headersSent) return;
    reply
      .hijack()
      .raw.writeHead(200, { ...PRIVATE, ...headers, ...(size !== undefined && { 'content-length': size }) });
  };
  try {
    for await (const piece of bytes) {
      begin();
      if (reply.request.method === 'HEAD') break;
      await write(response, piece);
    }
    begin();
    response.end();
  } catch (error) {
    if (!response.headersSent) throw error;
    response.destroy();
  }
}

function write(response: ServerResponse, piece: Uint8Array): Promise<void> {
  let onClose!: () => void;
  const written = new Promise<void>((resolve, reject) => {
    response.once('close', (onClose = () => reject(new Error('The client has left.'))));
    response.write(piece, (error) => (error ? reject(error) : resolve()));
  });
  const deadline = { timeoutMs: STALL_MS, late: () => new Error('The client has stopped reading.') };
  return withDeadline(deadline, () => written).finally(() => response.off('close', onClose));
}
