import { Module } from '@nestjs/common';
import { TurnModule } from '@world/os';
import { RunsModule } from '@world/runs';
import { AgentMessagesController } from './agents/agent-messages.controller';
import { AgentNotesController } from './agents/agent-notes.controller';
import { AgentTasksController } from './agents/agent-tasks.controller';
import { AgentsAdminService } from './agents/agents-admin.service';
import { AgentsController } from './agents/agents.controller';
import { OperatorsModule } from './operators/operators.module';
import { AuditController } from './audit/audit.controller';
import { DecisionsModule } from './decisions/decisions.module';
import { TerminalController } from './terminal/terminal.controller';
import { WebhooksAdminModule } from './webhooks/webhooks.module';
import { DoctorAdminModule } from './doctor/doctor.module';
import { AgentDataModule } from './agent-data/agent-data.module';
import { Allowances } from './keys/allowances';
import { CommandsController } from './keys/commands.controller';
import { KeysController } from './keys/keys.controller';
import { KeysService } from './keys/keys.service';
import { QueueBoard } from './queue-board';
import { RunsController } from './runs/runs.controller';
import { OverviewController } from './overview/overview.controller';
import { OverviewService } from './overview/overview.service';
import { SchedulesController } from './agents/schedules.controller';
import { UsageController } from './usage/usage.controller';

@Module({
  imports: [
    RunsModule,
    OperatorsModule,
    DecisionsModule,
    TurnModule,
    WebhooksAdminModule,
    DoctorAdminModule,
    AgentDataModule,
  ],
  controllers: [
    OverviewController,
    AuditController,
    KeysController,
    CommandsController,
    AgentsController,
    AgentNotesController,
    AgentMessagesController,
    AgentTasksController,
    SchedulesController,
    RunsController,
    UsageController,
    TerminalController,
  ],
  providers: [OverviewService, Allowances, KeysService, AgentsAdminService, QueueBoard],
})
export class AdminModule {}
