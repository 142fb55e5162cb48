import { Module } from '@nestjs/common';
import { RunsModule } from '@world/runs';
import { AgentMessagesController } from './agent-messages.controller';
import { AgentNotesController } from './agent-notes.controller';
import { AgentTasksController } from './agent-tasks.controller';
import { AgentsAdminService } from './agents-admin.service';
import { AgentsController } from './agents.controller';
import { OperatorsModule } from './operators/operators.module';
import { AuditModule } from './audit/audit.module';
import { DecisionsModule } from './decisions/decisions.module';
import { TerminalModule } from './terminal/terminal.module';
import { WebhooksAdminModule } from './webhooks/webhooks.module';
import { DoctorAdminModule } from './doctor/doctor.module';
import { AgentDataModule } from './agent-data/agent-data.module';
import { Allowances } from './allowances';
import { CommandsController } from './commands.controller';
import { KeysController } from './keys.controller';
import { KeysService } from './keys.service';
import { QueueBoard } from './queue-board';
import { RunsController } from './runs.controller';
import { OverviewController } from './overview/overview.controller';
import { OverviewService } from './overview/overview.service';
import { SchedulesController } from './schedules.controller';
import { UsageController } from './usage.controller';

@Module({
  imports: [
    RunsModule,
    OperatorsModule,
    AuditModule,
    DecisionsModule,
    TerminalModule,
    WebhooksAdminModule,
    DoctorAdminModule,
    AgentDataModule,
  ],
  controllers: [
    OverviewController,
    KeysController,
    CommandsController,
    AgentsController,
    AgentNotesController,
    AgentMessagesController,
    AgentTasksController,
    SchedulesController,
    RunsController,
    UsageController,
  ],
  providers: [OverviewService, Allowances, KeysService, AgentsAdminService, QueueBoard],
})
export class AdminModule {}
