import { Controller, Get, Req, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Settings } from '@world/config';
import { Dispatcher } from '@world/jobs';
import { checkReadiness } from '@world/os';
import { Store } from '@world/store';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { DrainService } from '../http/drain.service';
import { MODEL } from '../turn/messages';

@Controller()
@ApiTags('Anyone')
export class HealthController {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly dispatcher: Dispatcher,
    private readonly drain: DrainService,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Describe the service, and give its base URL' })
  about(@Req() request: FastifyRequest): object {
    const origin = this.settings.server.publicUrl ?? `${request.protocol}://${request.host}`;
    return {
      name: 'World Interface',
      description:
        'A command-line operating system for LLM agents. Point an OpenAI client at base_url and send "help".',
      base_url: `${origin}/v1`,
      model: MODEL,
      docs: `${origin}/docs`,
    };
  }

  @Get('healthz')
  @ApiOperation({ summary: 'Whether the gateway is alive' })
  alive(): object {
    return { status: 'ok' };
  }

  @Get('readyz')
  @ApiOperation({
    summary: 'Whether the gateway is ready: 503 if its database or its queues are down, or while it drains',
  })
  async ready(@Res({ passthrough: true }) reply: FastifyReply): Promise<object> {
    const readiness = await checkReadiness(this.store, this.dispatcher, this.drain.isDraining);
    if (readiness.status !== 'ok') void reply.status(503).header('retry-after', 1);
    return readiness;
  }
}
