import type { TurnClient } from '@world/os';
import type { FastifyReply } from 'fastify';
import type { ServerResponse } from 'node:http';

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

  onGone(listener: () => void): () => void {
    this.response.once('close', listener);
    return () => this.response.off('close', listener);
  }
}
