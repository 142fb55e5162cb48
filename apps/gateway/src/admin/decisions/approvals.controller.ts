import { Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiBody, ApiOperation, ApiPropertyOptional } from '@nestjs/swagger';
import { type ApprovalResult, ApprovalsService, render, textOf } from '@world/os';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import { ForAdmins } from '../../auth/key.decorators';
import { ApiError } from '../../http/api-error';
import { JsonBody } from '../../http/json-body';

class Rejection {
  @ApiPropertyOptional({ description: 'Shown to the agent' })
  @IsOptional()
  @MaxLength(1000)
  @IsString()
  reason?: string;
}

@Controller('admin/approvals')
@ForAdmins()
export class ApprovalsController {
  constructor(private readonly approvals: ApprovalsService) {}

  @Get()
  @ApiOperation({ summary: 'List the commands that wait for an operator, oldest first' })
  async list(): Promise<object> {
    const data = (await this.approvals.list()).map(
      ({ id, agent, command, preview = null, createdAt, expiresAt }) => ({
        id,
        key: agent.account,
        agent: agent.name,
        command,
        preview,
        created_at: new Date(createdAt).toISOString(),
        expires_at: new Date(expiresAt).toISOString(),
      }),
    );
    return { data };
  }

  @Post(':id/approve')
  @HttpCode(200)
  @ApiOperation({ summary: 'Run it once, if its key still may' })
  async approve(@Param('id') id: string): Promise<object> {
    return answer(id, await this.approvals.approve(id));
  }

  @Post(':id/reject')
  @HttpCode(200)
  @ApiOperation({ summary: 'Refuse it' })
  @ApiBody({ type: Rejection, required: false })
  async reject(@Param('id') id: string, @JsonBody(Rejection) { reason }: Rejection): Promise<object> {
    return answer(id, await this.approvals.reject(id, reason));
  }
}

function answer(id: string, decision: ApprovalResult): object {
  if (decision.result === 'not-held') {
    throw new ApiError(
      404,
      'approval_not_found',
      `No command ${id} awaits approval. It may have been decided, cancelled or expired.`,
    );
  }
  return {
    id,
    status: decision.result,
    reason: decision.result === 'denied' ? textOf(render(decision.outcome)) : undefined,
  };
}
