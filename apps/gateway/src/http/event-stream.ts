import type { FastifyReply } from 'fastify';
import type { ServerResponse } from 'node:http';

const HEARTBEAT_MS = 5000;

/** A reply as server-sent events. Until it is opened, the request can still get an ordinary error. */
export class EventStream {
  private response?: ServerResponse;
  private heartbeat?: NodeJS.Timeout;

  constructor(private readonly reply: FastifyReply) {}

  get isOpen(): boolean {
    return this.response !== undefined;
  }

  open(): void {
    const response = (this.response = this.reply.hijack().raw);
    response.writeHead(200, {
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-cache, no-transform',
      'x-accel-buffering': 'no',
    });
    this.heartbeat = setInterval(() => this.ping(), HEARTBEAT_MS);
  }

  ping(): void {
    this.response?.write(': ping\n\n');
  }

  send(data: object | '[DONE]', event?: string): void {
    const json = typeof data === 'string' ? data : JSON.stringify(data);
    this.response?.write(event ? `event: ${event}\ndata: ${json}\n\n` : `data: ${json}\n\n`);
    this.heartbeat?.refresh();
  }

  end(): void {
    clearInterval(this.heartbeat);
    this.response?.end();
  }
}
