import { Module } from '@nestjs/common';
import { ApprovalsController } from './approvals.controller';
import { AuditController } from './audit.controller';
import { JobsController } from './jobs.controller';
import { KeysController } from './keys.controller';
import { KeysService } from './keys.service';
import { QueueBoard } from './queue-board';

@Module({
  controllers: [KeysController, ApprovalsController, JobsController, AuditController],
  providers: [KeysService, QueueBoard],
})
export class AdminModule {}
