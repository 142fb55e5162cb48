import { Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import type { Cancellation, Identity, Job } from '@world/admin-api';
import { CommandService, type JobRecord, Ledger, render, textOf } from '@world/os';
import { ForAdmins } from '../../auth/key.decorators';
import { CurrentOperator } from '../../auth/operator.decorators';
import { ApiError } from '../../http/api-error';

@Controller('admin/jobs')
@ForAdmins()
export class JobsController {
  constructor(
    private readonly ledger: Ledger,
    private readonly commands: CommandService,
  ) {}

  @Get(':id')
  @ApiOperation({ summary: 'Show how a job ended' })
  async show(@Param('id') id: string, @CurrentOperator() { role }: Identity): Promise<Job> {
    const { outcome } = await this.require(id);
    if (!outcome) return { id, status: 'pending', screen: null };
    // Output can hold an agent's variables, which only an admin may read.
    const shown = role === 'admin' ? outcome : { ...outcome, output: [] };
    return { id, status: outcome.status, screen: textOf(render(shown)) };
  }

  @Post(':id/cancel')
  @HttpCode(200)
  @ApiOperation({ summary: "Stop any key's job" })
  async cancel(@Param('id') id: string, @CurrentOperator() operator: Identity): Promise<Cancellation> {
    const record = await this.require(id);
    if (record.outcome) {
      throw new ApiError(409, 'job_ended', `Job ${id} has already ended, ${record.outcome.status}.`);
    }
    return { id, status: await this.commands.cancel(record.invocation, operator.name) };
  }

  private async require(id: string): Promise<JobRecord> {
    const record = await this.ledger.find(id);
    if (!record) throw new ApiError(404, 'job_not_found', `There is no job ${id}.`);
    return record;
  }
}
