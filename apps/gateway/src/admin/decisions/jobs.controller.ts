import { Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import type { Cancellation, Identity } from '@world/admin-api';
import { CommandService, Ledger } from '@world/os';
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

  @Post(':id/cancel')
  @HttpCode(200)
  @ApiOperation({ summary: "Stop any key's job" })
  async cancel(@Param('id') id: string, @CurrentOperator() operator: Identity): Promise<Cancellation> {
    const record = await this.ledger.find(id);
    if (!record) throw new ApiError(404, 'job_not_found', `There is no job ${id}.`);
    if (record.outcome) {
      throw new ApiError(409, 'job_ended', `Job ${id} has already ended, ${record.outcome.status}.`);
    }
    return { id, status: await this.commands.cancel(record.invocation, operator.name) };
  }
}
