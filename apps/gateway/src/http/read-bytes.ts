import { freeSpentBuffers, withDeadline } from '@world/common';
import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { ApiError } from './api-error';

const STALL_SECONDS = 60;
const LONGEST_MINUTES = 60;
const DISCARD_MS = 30_000;

/** The connections whose bodies `readBytes` is timing. */
const timedHere = new WeakSet<Duplex>();

export const cutOff = () => new ApiError(400, 'body_cut_off', 'The request ended before its body did.');

/** Node has one time limit for all requests to arrive, which is too short for a large file on a slow line. */
export function spareLongBodies(server: Server): void {
  const listeners = server.listeners('clientError') as ((error: Error, socket: Duplex) => void)[];
  server.removeAllListeners('clientError').on('clientError', (error: NodeJS.ErrnoException, socket) => {
    if (error.code === 'ERR_HTTP_REQUEST_TIMEOUT' && timedHere.has(socket)) return;
    for (const listener of listeners) listener(error, socket);
  });
}

/** A body as it arrives, whatever its content type says. It fails if the client leaves, or is too slow. */
export async function* readBytes(request: IncomingMessage): AsyncGenerator<Buffer, void, void> {
  const { socket } = request;
  const pieces = request.iterator({ destroyOnReturn: false }) as AsyncGenerator<Buffer, void>;
  const next = () => pieces.next().catch(() => Promise.reject(cutOff()));
  const endsAt = Date.now() + LONGEST_MINUTES * 60_000;
  const late = () => {
    const limits = `It may pause for ${STALL_SECONDS} seconds, and take ${LONGEST_MINUTES} minutes in all.`;
    return new ApiError(408, 'body_too_slow', `The request body took too long. ${limits}`);
  };
  timedHere.add(socket);
  try {
    while (Date.now() < endsAt) {
      const piece = await withDeadline({ timeoutMs: STALL_SECONDS * 1000, late }, next);
      if (piece.done) return;
      yield piece.value;
    }
    throw late();
  } finally {
    timedHere.delete(socket);
    // Not awaited, since it queues behind a read that has stalled.
    pieces.return().catch(() => {});
  }
}

/** Drops the rest of a refused body, for a while: closing on a client that is still sending would cost it the answer. */
export function discardBytes(request: IncomingMessage): void {
  if (request.readableEnded || request.destroyed) return;
  const { socket } = request;
  const timer = setTimeout(() => request.complete || socket.destroy(), DISCARD_MS).unref();
  request.once('end', () => clearTimeout(timer));
  request.on('data', (piece: Buffer) => freeSpentBuffers(piece.length)).resume();
}
