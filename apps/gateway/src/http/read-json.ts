import { messageOf, unicodeDecoderFor } from '@world/common';
import type { FastifyReply } from 'fastify';
import type { IncomingMessage } from 'node:http';
import { ApiError } from './api-error';
import type { BodyBudget, BodyLease } from './body-budget';
import { countValues } from './measure-json';
import { cutOff } from './read-bytes';

declare module 'fastify' {
  interface FastifyInstance {
    bodyBudget: BodyBudget;
  }
}

interface BodyLimit {
  bytes: number;
  text: string;
}

const USUAL_LIMIT: BodyLimit = { bytes: 16 * 1024 * 1024, text: '16 MB' };
const BYTES_PER_VALUE = 64;

/**
 * Reads a body as JSON, whatever its content type says. An empty one is `{}`. It counts against the gateway's budget
 * until the reply has ended, unless the caller releases the lease once it has let go of the body.
 */
export async function readJson(
  reply: FastifyReply,
  limit = USUAL_LIMIT,
): Promise<{ json: unknown; lease: BodyLease }> {
  const { request, server } = reply;
  const lease = server.bodyBudget.lease(request.account?.id ?? 'admin', reply.raw);
  const { text, length } = await readText(request.raw, lease, limit);
  if (reply.raw.closed) throw cutOff();
  lease.grow(length + countValues(text) * BYTES_PER_VALUE);
  try {
    return { json: JSON.parse(text || '{}'), lease };
  } catch (error) {
    throw new ApiError(400, 'invalid_json', `The request body is not valid JSON: ${messageOf(error)}`);
  }
}

/** After a refusal the rest is read and dropped: closing on a client that is still sending would cost it the answer. */
function readText(
  request: IncomingMessage,
  lease: BodyLease,
  limit: BodyLimit,
): Promise<{ text: string; length: number }> {
  const declared = Number(request.headers['content-length'] ?? 0);
  const makeRoom = (length: number) => {
    if (length > limit.bytes) {
      throw new ApiError(413, 'body_too_large', `The request body is over the limit of ${limit.text}.`);
    }
    lease.grow(length);
  };
  return new Promise((resolve, reject) => {
    if (request.destroyed) throw cutOff();
    makeRoom(declared);

    const pieces: string[] = [];
    let length = 0;
    let decoder: ReturnType<typeof unicodeDecoderFor> | undefined;
    const onData = (chunk: Buffer) => {
      try {
        if ((length += chunk.length) > declared) makeRoom(length);
        // Piece by piece, since holding the bytes of a long history doubles what it costs.
        pieces.push((decoder ??= unicodeDecoderFor(chunk)).decode(chunk, { stream: true }));
      } catch (error) {
        fail(error as Error);
      }
    };
    const onError = () => fail(cutOff());
    const onEnd = () => {
      stopListening();
      if (decoder) pieces.push(decoder.decode());
      resolve({ text: pieces.join(''), length });
    };
    const fail = (error: Error) => {
      stopListening();
      reject(error);
    };
    // The request lasts as long as its command waits, and its listeners would keep all of this in memory.
    const stopListening = () => request.off('data', onData).off('error', onError).off('end', onEnd);
    request.on('data', onData).on('error', onError).on('end', onEnd);
  });
}
