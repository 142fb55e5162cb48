import { Controller, Get } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import type { Overview } from '@world/admin-api';
import { ForAdmins } from '../../auth/key.decorators';
import { OverviewService } from './overview.service';

@Controller('admin/overview')
@ForAdmins()
export class OverviewController {
  constructor(private readonly overview: OverviewService) {}

  @Get()
  @ApiOperation({
    summary: "Count what waits, runs and has failed, with today's spending and the queues' health",
  })
  show(): Promise<Overview> {
    return this.overview.read();
  }
}
