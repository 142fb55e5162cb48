import { Controller, Delete, Get, Param, Res } from '@nestjs/common';
import { ApiOperation, ApiParam, ApiProduces } from '@nestjs/swagger';
import type { DeletedAgent, Identity } from '@world/admin-api';
import type { FastifyReply } from 'fastify';
import { ForAdmins } from '../../auth/key.decorators';
import { CurrentOperator, Requires } from '../../auth/operator.decorators';
import { AgentDeletionService } from './agent-deletion.service';
import { AgentExportService } from './agent-export.service';
import { FindAgent, type FoundAgent } from '../find-agent';

@Controller('admin/agents/:id')
@ForAdmins()
@ApiParam({ name: 'id', type: String })
export class AgentDataController {
  constructor(
    private readonly exports: AgentExportService,
    private readonly deletions: AgentDeletionService,
  ) {}

  @Get('export')
  @Requires('admin')
  @ApiOperation({ summary: "Download all of an agent's data as a .tar.gz" })
  @ApiProduces('application/gzip')
  export(@Param('id', FindAgent) agent: FoundAgent, @Res() reply: FastifyReply): Promise<void> {
    return this.exports.send(agent, reply);
  }

  @Delete()
  @ApiOperation({ summary: "Stop an agent's work, and delete it with all that it keeps" })
  delete(
    @Param('id', FindAgent) agent: FoundAgent,
    @CurrentOperator() operator: Identity,
  ): Promise<DeletedAgent> {
    return this.deletions.delete(agent, operator.name);
  }
}
