import { Module } from '@nestjs/common';
import { DoctorModule } from '@world/doctor';
import { DoctorController } from './doctor.controller';

@Module({ imports: [DoctorModule], controllers: [DoctorController] })
export class DoctorAdminModule {}
