import { Controller, Get, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiOperation, ApiQuery } from '@nestjs/swagger';
import { ClientRuns, type RunView } from '@world/runs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { TasksService } from '../agent/tasks.service';
import { ForAgents } from '../auth/key.decorators';
import { ApiError } from '../http/api-error';
import { validated } from '../http/json-body';
import { RetrieveQuery } from './responses-request.dto';
import { TaskResponse } from './task-response';

/** The responses that are runs. No other is stored. */
@Controller(['v1/responses', 'responses'])
@ForAgents()
export class StoredResponsesController {
  constructor(
    private readonly runs: ClientRuns,
    private readonly tasks: TasksService,
  ) {}

  @Get(':id')
  @ApiOperation({ summary: "Get one of this key's runs as a response" })
  @ApiQuery({ type: RetrieveQuery })
  async retrieve(@Param('id') id: string, @Query() query: object, @Res() reply: FastifyReply): Promise<void> {
    const { stream, starting_after } = validated(RetrieveQuery, query);
    const view = requireRun(await this.runs.find(reply.request.account!, id));
    const response = TaskResponse.of(view.run);
    if (stream !== 'true') return void reply.send(response.snapshot(view.reply));
    await this.tasks.stream(
      view,
      reply,
      (events) => response.format(events, Number(starting_after ?? -1)),
      true,
    );
  }

  @Post(':id/cancel')
  @HttpCode(200)
  @ApiOperation({ summary: 'Cancel a run, and its current command. One that has ended stays as it is' })
  async cancel(@Param('id') id: string, @Req() { account }: FastifyRequest): Promise<object> {
    const { run, reply } = requireRun(await this.runs.cancel(account!, id));
    return TaskResponse.of(run).snapshot(reply);
  }
}

function requireRun(view?: RunView): RunView {
  if (view) return view;
  const problem =
    'This key has no such response. Only runs of the model world-agent are stored, and they expire.';
  throw new ApiError(404, 'response_not_found', problem);
}
