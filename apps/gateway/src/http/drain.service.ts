import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for a busy client to be told to leave its connection, before idle ones are closed under it. */
const NOTICE_MS = 500;

/** Lets the requests that have arrived finish before the gateway stops. */
@Injectable()
export class DrainService {
  isDraining = false;

  constructor(private readonly http: HttpAdapterHost) {}

  async drain(): Promise<void> {
    const server = this.http.httpAdapter.getHttpServer() as Server;
    this.isDraining = true;
    server.prependListener('request', (_request: IncomingMessage, response: ServerResponse) =>
      response.setHeader('connection', 'close'),
    );
    await sleep(NOTICE_MS);

    // Connections fall idle one by one, and Node closes only those that are so already.
    const closer = setInterval(() => server.closeIdleConnections(), 200);
    await new Promise((resolve) => server.close(resolve));
    clearInterval(closer);
  }
}
