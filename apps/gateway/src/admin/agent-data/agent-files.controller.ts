import { Controller, Get, Param, Put, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOperation, ApiParam } from '@nestjs/swagger';
import type { WorkspaceEntry, WrittenFile } from '@world/admin-api';
import type { FastifyReply } from 'fastify';
import { ForAdmins } from '../../auth/key.decorators';
import { discardBytes } from '../../http/read-bytes';
import { placeOf } from '../../workspace/file-request';
import { ApiPath } from '../../workspace/workspace.controller';
import { AgentFilesService } from './agent-files.service';
import { FindAgent, type FoundAgent } from '../find-agent';

@Controller('admin/agents/:id/files')
@ForAdmins()
@ApiParam({ name: 'id', type: String })
export class AgentFilesController {
  constructor(private readonly files: AgentFilesService) {}

  @Get()
  @ApiOperation({ summary: "List an agent's workspace" })
  list(
    @Param('id', FindAgent) agent: FoundAgent,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<{ data: WorkspaceEntry[] }> {
    return this.files.list(agent, reply);
  }

  @Get('*')
  @ApiOperation({
    summary: "Download one of an agent's files, or list a folder if the path ends with a slash",
  })
  @ApiPath()
  async get(@Param('id', FindAgent) agent: FoundAgent, @Res() reply: FastifyReply): Promise<void> {
    if (placeOf(reply.request).isFolder) void reply.send(await this.files.list(agent, reply));
    else await this.files.download(agent, reply);
  }

  @Put('*')
  @ApiOperation({ summary: "Create or replace one of an agent's files" })
  @ApiPath()
  @ApiConsumes('application/octet-stream')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  put(
    @Param('id', FindAgent) agent: FoundAgent,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<WrittenFile> {
    return this.files.upload(agent, reply).finally(() => discardBytes(reply.request.raw));
  }
}
