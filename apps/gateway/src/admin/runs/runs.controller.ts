import { Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional } from '@nestjs/swagger';
import type * as Api from '@world/admin-api';
import { AccountsService, Ledger } from '@world/os';
import { awaitedJobOf, type Run, RunsService } from '@world/runs';
import { agentIdOf, RUN_STATUSES, type RunStatus } from '@world/store';
import { IsOptional, Matches } from 'class-validator';
import { ForAdmins } from '../../auth/key.decorators';
import { CurrentOperator } from '../../auth/operator.decorators';
import { ApiError } from '../../http/api-error';
import { validated } from '../../http/json-body';
import { OptionalName } from '../optional-name.decorator';
import { pageOf, PageQuery } from '../paging';
import { describeRun, describeRunInFull } from './run-view';

const STATUS = `(${RUN_STATUSES.join('|')})`;

class RunsQuery extends PageQuery {
  @OptionalName() key?: string;
  @OptionalName("An agent's id or name. Empty for a key's own agent")
  agent?: string;

  @ApiPropertyOptional({ description: `One or more of ${RUN_STATUSES.join(', ')}, with commas between` })
  @IsOptional()
  @Matches(new RegExp(`^${STATUS}(,${STATUS})*$`), {
    message: `status must be one of ${RUN_STATUSES.join(', ')}, or several with commas between`,
  })
  status?: string;
}

@Controller('admin/runs')
@ForAdmins()
export class RunsController {
  constructor(
    private readonly runs: RunsService,
    private readonly accounts: AccountsService,
    private readonly ledger: Ledger,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List hosted runs, newest first' })
  async list(@Query() query: RunsQuery): Promise<Api.Page<Api.Run>> {
    const { key, agent, status, ...page } = validated(RunsQuery, query, true);
    const { accounts, byName } = await this.accounts.reload();
    const accountId = key === undefined ? undefined : byName.get(key)?.id;
    const agentIds =
      agent === undefined ? undefined : [agent, ...accounts.map(({ id }) => agentIdOf(id, agent))];
    const statuses = status?.split(',') as RunStatus[] | undefined;
    return pageOf(page, async (range) => {
      if (key !== undefined && !accountId) return [];
      return (await this.runs.list({ accountId, agentIds, statuses, ...range })).map(describeRun);
    });
  }

  @Get(':id')
  @ApiOperation({ summary: 'Show a run with its steps, the commands that ran, and what it waits for' })
  async show(@Param('id') id: string): Promise<Api.RunInFull> {
    const run = await this.require(id);
    const job = run.endedAt ? undefined : awaitedJobOf(run);
    const awaited = job ? await this.ledger.find(job) : undefined;
    return describeRunInFull(run, await this.runs.steps(id), awaited?.outcome ? undefined : awaited);
  }

  @Post(':id/cancel')
  @HttpCode(200)
  @ApiOperation({ summary: 'End a run, and stop its current command' })
  async cancel(@Param('id') id: string, @CurrentOperator() operator: Api.Identity): Promise<Api.Run> {
    const run = await this.runs.cancel(await this.require(id), operator.name);
    if (run.status === 'cancelled') return describeRun(run);
    throw new ApiError(409, 'run_ended', `Run ${id} has already ended, ${run.status}.`);
  }

  private async require(id: string): Promise<Run> {
    const run = await this.runs.find(id);
    if (!run) throw new ApiError(404, 'run_not_found', `There is no run ${id}.`);
    return run;
  }
}
