import { Module } from '@nestjs/common';
import { RunsModule } from '@world/runs';
import { AgentsAdminService } from './agents-admin.service';
import { AgentsController } from './agents.controller';
import { OperatorsModule } from './operators/operators.module';
import { AuditModule } from './audit/audit.module';
import { DecisionsModule } from './decisions/decisions.module';
import { TerminalModule } from './terminal/terminal.module';
import { WebhooksAdminModule } from './webhooks/webhooks.module';
import { DoctorAdminModule } from './doctor/doctor.module';
import { AgentDataModule } from './agent-data/agent-data.module';
import { KeysController } from './keys.controller';
import { KeysService } from './keys.service';
import { QueueBoard } from './queue-board';
import { RunsController } from './runs.controller';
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
  controllers: [KeysController, AgentsController, RunsController, UsageController],
  providers: [KeysService, AgentsAdminService, QueueBoard],
})
export class AdminModule {}
