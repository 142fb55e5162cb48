import { Module } from '@nestjs/common';
import { Doctor } from './doctor';
import { WorkerChecks } from './worker-checks';

/** The checks of a running installation. Any process can ask for them, and those that run jobs answer. */
@Module({ providers: [Doctor, WorkerChecks], exports: [Doctor] })
export class DoctorModule {}
