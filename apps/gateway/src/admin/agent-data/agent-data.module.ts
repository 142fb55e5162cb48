import { Module } from '@nestjs/common';
import { AuthModule } from '../../auth/auth.module';
import { Transfers } from '../../workspace/transfers.service';
import { AgentFilesController } from './agent-files.controller';
import { AgentFilesService } from './agent-files.service';

/** It has its own `Transfers`, so that operators and agents do not wait for each other's files. */
@Module({
  imports: [AuthModule],
  controllers: [AgentFilesController],
  providers: [AgentFilesService, Transfers],
})
export class AgentDataModule {}
