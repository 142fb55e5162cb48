import { Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import { ForAdmins } from '../auth/key.decorators';
import { JsonBody, validated } from '../http/json-body';
import { AgentsAdminService } from './agents-admin.service';
import { AgentChanges, AgentsQuery, NewAgent, NewMessage } from './agents.dto';

const STRICT = { strict: true };

@Controller('admin/agents')
@ForAdmins()
export class AgentsController {
  constructor(private readonly agents: AgentsAdminService) {}

  @Get()
  @ApiOperation({ summary: 'List every agent that has been seen, hosted or not' })
  list(@Query() query: AgentsQuery): Promise<object> {
    return this.agents.list(validated(AgentsQuery, query, true));
  }

  @Post()
  @ApiOperation({ summary: 'Host an agent, or replace its definition' })
  @ApiBody({ type: NewAgent })
  define(@JsonBody(NewAgent, STRICT) agent: NewAgent): Promise<object> {
    return this.agents.define(agent);
  }

  @Get(':id')
  @ApiOperation({ summary: 'Show an agent' })
  show(@Param('id') id: string): Promise<object> {
    return this.agents.show(id);
  }

  @Patch(':id')
  @ApiOperation({ summary: 'Change, pause or resume an agent' })
  @ApiBody({ type: AgentChanges })
  change(@Param('id') id: string, @JsonBody(AgentChanges, STRICT) changes: AgentChanges): Promise<object> {
    return this.agents.change(id, changes);
  }

  @Post(':id/messages')
  @ApiOperation({
    summary: "Put a message into an agent's inbox. A hosted agent's run reads it, or one starts",
  })
  @ApiBody({ type: NewMessage })
  send(@Param('id') id: string, @JsonBody(NewMessage, STRICT) { text }: NewMessage): Promise<object> {
    return this.agents.send(id, text);
  }
}
