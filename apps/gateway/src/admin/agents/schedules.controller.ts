import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional } from '@nestjs/swagger';
import type { Firings } from '@world/admin-api';
import { nextFirings, readSchedule } from '@world/runs';
import { ForAdmins } from '../../auth/key.decorators';
import { timeOf } from '../times';

const FIRINGS = 5;

/** `readSchedule` checks it. */
class ScheduleQuery {
  @ApiPropertyOptional({ example: '0 9 * * *' }) cron?: string;
  @ApiPropertyOptional({ example: 'Europe/Berlin' }) timezone?: string;
  @ApiPropertyOptional({ description: 'A span such as 15m, in place of the others' }) every?: string;
}

@Controller('admin/schedules')
@ForAdmins()
export class SchedulesController {
  @Get('preview')
  @ApiOperation({ summary: 'Check a schedule, and give its next five firings' })
  preview(@Query() query: ScheduleQuery): Firings {
    return { data: nextFirings(readSchedule(query), FIRINGS).map((at) => timeOf(at)) };
  }
}
