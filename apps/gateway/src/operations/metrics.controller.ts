import { Controller, Get, Header, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiOperation } from '@nestjs/swagger';
import { Dispatcher } from '@world/jobs';
import { Metrics, QueueNames, SECONDS_BUCKETS } from '@world/os';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Counter, Gauge, Histogram, prometheusContentType } from 'prom-client';
import { ForAdmins } from '../auth/key.decorators';

@Controller('metrics')
@ForAdmins()
export class MetricsController implements OnModuleInit {
  constructor(
    private readonly metrics: Metrics,
    private readonly dispatcher: Dispatcher,
    private readonly queues: QueueNames,
    private readonly http: HttpAdapterHost,
  ) {}

  onModuleInit(): void {
    collectDefaultMetrics({ register: this.metrics.registry, eventLoopMonitoringPrecision: 100 });
    this.measureRequests();
    this.measureQueues();
  }

  @Get()
  @Header('content-type', prometheusContentType)
  @ApiOperation({ summary: "This gateway's metrics, for Prometheus" })
  scrape(): Promise<string> {
    return this.metrics.registry.metrics();
  }

  private measureRequests(): void {
    const registers = [this.metrics.registry];
    const requests = new Counter({
      name: 'world_http_requests_total',
      help: 'Requests answered',
      labelNames: ['route', 'status'],
      registers,
    });
    const latency = new Histogram({
      name: 'world_http_request_duration_seconds',
      help: 'Time to the end of the reply',
      labelNames: ['route'],
      buckets: SECONDS_BUCKETS,
      registers,
    });
    this.http.httpAdapter.getInstance<FastifyInstance>().addHook('onResponse', (request, reply, done) => {
      const route = request.routeOptions.url ?? 'unknown';
      requests.inc({ route, status: reply.statusCode });
      latency.observe({ route }, reply.elapsedTime / 1000);
      done();
    });
  }

  private measureQueues(): void {
    const depth: Gauge = new Gauge({
      name: 'world_queue_depth',
      help: 'Jobs waiting, from all gateways; absent while Redis is away',
      labelNames: ['queue'],
      registers: [this.metrics.registry],
      collect: async () => {
        depth.reset();
        const queues = await this.queues.list();
        await Promise.allSettled(
          queues.map(async (queue) => depth.set({ queue }, await this.dispatcher.depth(queue))),
        );
      },
    });
  }
}
