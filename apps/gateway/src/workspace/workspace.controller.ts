import { applyDecorators, Controller, Delete, Get, Put, Query, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOperation, ApiParam, ApiQuery, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { ForAgents } from '../auth/key.decorators';
import { discardBytes } from '../http/read-bytes';
import { ApiTurnHeaders } from '../turn/turn-headers';
import { WorkspaceService } from './workspace.service';

const ApiFileRoute = (summary: string, description: string) =>
  applyDecorators(
    ApiOperation({ summary, description }),
    ApiTurnHeaders(['X-World-Agent', 'X-World-Dry-Run', 'Idempotency-Key']),
    ApiResponse({ status: 200, description: 'Done' }),
    ApiResponse({ status: 202, description: 'It waits for approval, or is still running. `job` has its id' }),
    ApiResponse({ status: 403, description: 'A rule of the key, or an operator, stopped it' }),
  );
const ApiEarlierJob = () =>
  ApiQuery({
    name: 'job',
    required: false,
    description: 'The job of an earlier 202, whose result is wanted',
  });
export const ApiPath = () =>
  ApiParam({ name: 'path', description: 'Within the workspace, such as `data/rain.csv`' });

@Controller(['v1/workspace', 'workspace'])
@ForAgents()
export class WorkspaceController {
  constructor(private readonly workspace: WorkspaceService) {}

  @Get()
  @ApiFileRoute(
    "List an agent's workspace",
    'Runs `file list`, and gives `{data: [{name, type, size, modified}]}`.',
  )
  @ApiEarlierJob()
  list(@Res() reply: FastifyReply, @Query('job') job?: unknown): Promise<void> {
    return this.workspace.get(reply, job);
  }

  @Get('*')
  @ApiFileRoute(
    "A file's bytes, or a folder's list",
    'Runs `file read`, or `file list` for a folder. End the path of a folder with a slash.',
  )
  @ApiPath()
  @ApiEarlierJob()
  get(@Res() reply: FastifyReply, @Query('job') job?: unknown): Promise<void> {
    return this.workspace.get(reply, job);
  }

  @Put('*')
  @ApiFileRoute(
    'Create or replace a file',
    'Runs `file write`. The body is the file, whatever its content type.',
  )
  @ApiPath()
  @ApiConsumes('application/octet-stream')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  put(@Res() reply: FastifyReply): Promise<void> {
    return this.workspace.put(reply).finally(() => discardBytes(reply.request.raw));
  }

  @Delete('*')
  @ApiFileRoute('Delete a file', 'Runs `file delete`.')
  @ApiPath()
  delete(@Res() reply: FastifyReply): Promise<void> {
    return this.workspace.delete(reply);
  }
}
