import { Controller, HttpCode, Post } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import type { DoctorCheck } from '@world/admin-api';
import { Doctor } from '@world/doctor';
import { ForAdmins } from '../../auth/key.decorators';

@Controller('admin/doctor')
@ForAdmins()
export class DoctorController {
  constructor(private readonly doctor: Doctor) {}

  @Post()
  @HttpCode(200)
  @ApiOperation({
    summary: 'Check the database, Redis, workers, models and vendors. The checks spend nothing',
  })
  async check(): Promise<{ data: DoctorCheck[] }> {
    return { data: await this.doctor.check() };
  }
}
