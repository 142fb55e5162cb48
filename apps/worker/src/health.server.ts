import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Settings, StartupError } from '@world/config';
import { Consumer } from '@world/jobs';
import { checkReadiness } from '@world/os';
import { Store } from '@world/store';
import { once } from 'node:events';
import { createServer } from 'node:http';

/** `/healthz` and `/readyz` on loopback, for a container's health check, when `WORLD_WORKER_PORT` is set. */
@Injectable()
export class HealthServer implements OnApplicationBootstrap, OnModuleDestroy {
  isDraining = false;

  private readonly server = createServer((request, response) => {
    void this.answer(request.url).then(([status, body]) => {
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    });
  });

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly consumer: Consumer,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const port = this.settings.jobs.workerPort;
    if (port === undefined) return;
    await once(this.server.listen(port, '127.0.0.1'), 'listening').catch((cause: NodeJS.ErrnoException) => {
      throw new StartupError(`Cannot listen on WORLD_WORKER_PORT (${cause.code}).`, { cause });
    });
  }

  onModuleDestroy(): void {
    this.server.close();
  }

  private async answer(path?: string): Promise<[number, object]> {
    if (path === '/healthz') return [200, { status: 'ok' }];
    if (path !== '/readyz') return [404, { status: 'not found' }];
    const readiness = await checkReadiness(this.store, this.consumer, this.isDraining);
    return [readiness.status === 'ok' ? 200 : 503, readiness];
  }
}
