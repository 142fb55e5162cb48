import { Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import type { Agent, Page } from '@world/admin-api';
import { ForAdmins } from '../../auth/key.decorators';
import { JsonBody, validated } from '../../http/json-body';
import { AgentsAdminService } from './agents-admin.service';
import { AgentChanges, AgentsQuery, NewAgent } from './agents.dto';

const STRICT = { strict: true };

@Controller('admin/agents')
@ForAdmins()
export class AgentsController {
  constructor(private readonly agents: AgentsAdminService) {}

  @Get()
  @ApiOperation({ summary: 'List every agent that has been seen, hosted or not' })
  list(@Query() query: AgentsQuery): Promise<Page<Agent>> {
    return this.agents.list(validated(AgentsQuery, query, true));
  }

  @Post()
  @ApiOperation({ summary: 'Host an agent, or replace its definition' })
  @ApiBody({ type: NewAgent })
  define(@JsonBody(NewAgent, STRICT) agent: NewAgent): Promise<Agent> {
    return this.agents.define(agent);
  }

  @Get(':id')
  @ApiOperation({ summary: 'Show an agent' })
  show(@Param('id') id: string): Promise<Agent> {
    return this.agents.show(id);
  }

  @Patch(':id')
  @ApiOperation({ summary: 'Change, pause or resume an agent' })
  @ApiBody({ type: AgentChanges })
  change(@Param('id') id: string, @JsonBody(AgentChanges, STRICT) changes: AgentChanges): Promise<Agent> {
    return this.agents.change(id, changes);
  }
}
