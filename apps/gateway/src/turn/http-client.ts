import type { TurnClient } from '@world/os';
import type { FastifyReply } from 'fastify';
import type { ServerResponse } from 'node:http';

/** The other end of an HTTP request, as a turn sees it. */
export class HttpClient implements TurnClient {
  private readonly response: ServerResponse;
  private controller?: AbortController;

  constructor(
    reply: FastifyReply,
    readonly stream?: TurnClient['stream'],
  ) {
    this.response = reply.raw;
  }

  get gone(): boolean {
    return this.response.destroyed || this.response.socket?.readableEnded === true;
  }

  /** Made on demand: a signal costs more than most quick commands do. */
  get signal(): AbortSignal {
    if (!this.controller) {
      const controller = (this.controller = new AbortController());
      if (this.gone) controller.abort();
      else this.response.once('close', () => this.response.writableFinished || controller.abort());
    }
    return this.controller.signal;
  }
}
