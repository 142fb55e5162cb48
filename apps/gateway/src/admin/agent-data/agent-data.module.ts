import { Module } from '@nestjs/common';
import { RunsModule } from '@world/runs';
import { AuthModule } from '../../auth/auth.module';
import { Transfers } from '../../workspace/transfers.service';
import { AgentDataController } from './agent-data.controller';
import { AgentDeletionService } from './agent-deletion.service';
import { AgentExportService } from './agent-export.service';
import { AgentFilesController } from './agent-files.controller';
import { AgentFilesService } from './agent-files.service';

/** It has its own `Transfers`, so that operators and agents do not wait for each other's files. */
@Module({
  imports: [AuthModule, RunsModule],
  controllers: [AgentDataController, AgentFilesController],
  providers: [AgentDeletionService, AgentExportService, AgentFilesService, Transfers],
})
export class AgentDataModule {}
