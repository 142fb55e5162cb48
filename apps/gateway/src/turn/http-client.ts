import type { TurnClient } from '@world/os';
import type { FastifyReply } from 'fastify';
import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

const GONE = new Error('The client has left.');
/** A signal costs more than most quick commands do, so it is made on demand, and serves all requests of a connection. */
const signals = new WeakMap<Socket, AbortSignal>();

/** The other end of an HTTP request, as a turn sees it. */
export class HttpClient implements TurnClient {
  private readonly response: ServerResponse;

  constructor(
    reply: FastifyReply,
    readonly stream?: TurnClient['stream'],
  ) {
    this.response = reply.raw;
  }

  get gone(): boolean {
    return this.response.destroyed || this.response.socket?.readableEnded === true;
  }

  get signal(): AbortSignal {
    const { socket } = this.response.req;
    if (this.gone || socket.destroyed) return AbortSignal.abort(GONE);
    if (!signals.has(socket)) {
      const controller = new AbortController();
      socket.once('close', () => controller.abort(GONE));
      signals.set(socket, controller.signal);
    }
    return signals.get(socket)!;
  }
}
