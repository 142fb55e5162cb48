import { Module } from '@nestjs/common';
import { RunsModule } from '@world/runs';
import { AgentsAdminService } from './agents-admin.service';
import { AgentsController } from './agents.controller';
import { ApprovalsController } from './approvals.controller';
import { AuditController } from './audit.controller';
import { JobsController } from './jobs.controller';
import { KeysController } from './keys.controller';
import { KeysService } from './keys.service';
import { QuestionsController } from './questions.controller';
import { QueueBoard } from './queue-board';
import { RunsController } from './runs.controller';
import { UsageController } from './usage.controller';

@Module({
  imports: [RunsModule],
  controllers: [
    KeysController,
    ApprovalsController,
    QuestionsController,
    JobsController,
    AuditController,
    AgentsController,
    RunsController,
    UsageController,
  ],
  providers: [KeysService, AgentsAdminService, QueueBoard],
})
export class AdminModule {}
