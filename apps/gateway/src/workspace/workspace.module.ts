import { Module } from '@nestjs/common';
import { TurnModule } from '@world/os';
import { AuthModule } from '../auth/auth.module';
import { FileJobs } from './file-jobs.service';
import { Transfers } from './transfers.service';
import { WorkspaceController } from './workspace.controller';
import { WorkspaceService } from './workspace.service';

@Module({
  imports: [AuthModule, TurnModule],
  controllers: [WorkspaceController],
  providers: [FileJobs, Transfers, WorkspaceService],
})
export class WorkspaceModule {}
