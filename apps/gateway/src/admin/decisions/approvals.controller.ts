import { Controller, Get, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import { ApiBody, ApiOperation, ApiPropertyOptional } from '@nestjs/swagger';
import type { Approval, ApprovalInFull, Decision, Identity, Page } from '@world/admin-api';
import { type ApprovalResult, ApprovalsService, render, textOf } from '@world/os';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { ForAdmins } from '../../auth/key.decorators';
import { CurrentOperator, Requires } from '../../auth/operator.decorators';
import { ApiError } from '../../http/api-error';
import { JsonBody, validated } from '../../http/json-body';
import { fileHeaders } from '../../shared/file-headers';
import { pageOf, PageQuery } from '../paging';
import { BackgroundsService } from './backgrounds.service';
import { describeApproval } from './waiting-view';

const USUAL_LIMIT = '1000';

class ApprovalsQuery extends PageQuery {
  @ApiPropertyOptional({ description: `Default and at most ${USUAL_LIMIT}` })
  declare limit?: string;
}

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
  constructor(
    private readonly approvals: ApprovalsService,
    private readonly backgrounds: BackgroundsService,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List the commands that wait for approval, oldest first' })
  list(@Query() query: ApprovalsQuery): Promise<Page<Approval>> {
    const { after, limit = USUAL_LIMIT } = validated(ApprovalsQuery, query);
    return pageOf({ after, limit }, async (range) =>
      (await this.approvals.list(range)).map(describeApproval),
    );
  }

  @Get(':id')
  @ApiOperation({ summary: 'Show a command that waits, with its picture and what led to it' })
  async show(@Param('id') id: string): Promise<ApprovalInFull> {
    const { picture, ...approval } = await this.require(id);
    const path = `/admin/approvals/${id}/picture`;
    return {
      ...describeApproval(approval),
      ...(await this.backgrounds.of(approval)),
      picture: picture ? ('url' in picture ? { url: picture.url } : { path }) : null,
    };
  }

  @Get(':id/picture')
  @ApiOperation({
    summary: 'Give the picture that a waiting command will send, unless that is on another host',
  })
  async picture(@Param('id') id: string, @Res({ passthrough: true }) reply: FastifyReply): Promise<Buffer> {
    const { picture } = await this.require(id);
    if (!picture || 'url' in picture) {
      throw new ApiError(404, 'picture_not_found', `Command ${id} has no picture that is stored here.`);
    }
    const bytes = Buffer.from(await picture.read());
    void reply.headers({
      ...fileHeaders(picture.type.replace('image/', `${id}.`)),
      'cache-control': 'no-store',
    });
    return bytes;
  }

  @Post(':id/approve')
  @HttpCode(200)
  @Requires('approver')
  @ApiOperation({ summary: "Approve a command. It runs once, if its key's policy still allows it" })
  async approve(@Param('id') id: string, @CurrentOperator() operator: Identity): Promise<Decision> {
    return answer(id, await this.approvals.approve(id, operator.name));
  }

  @Post(':id/reject')
  @HttpCode(200)
  @Requires('approver')
  @ApiOperation({ summary: 'Reject a command that waits for approval' })
  @ApiBody({ type: Rejection, required: false })
  async reject(
    @Param('id') id: string,
    @JsonBody(Rejection) { reason }: Rejection,
    @CurrentOperator() operator: Identity,
  ): Promise<Decision> {
    return answer(id, await this.approvals.reject(id, reason, operator.name));
  }

  private async require(id: string) {
    const approval = await this.approvals.find(id);
    if (!approval) throw notHeld(id);
    return approval;
  }
}

function answer(id: string, decision: ApprovalResult): Decision {
  if (decision.result === 'not-held') throw notHeld(id);
  return {
    id,
    status: decision.result,
    reason: decision.result === 'denied' ? textOf(render(decision.outcome)) : undefined,
  };
}

function notHeld(id: string): ApiError {
  const problem = `No command ${id} awaits approval. It may have been decided, cancelled or expired.`;
  return new ApiError(404, 'approval_not_found', problem);
}
