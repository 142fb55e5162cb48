import { Module } from '@nestjs/common';
import { PolicyModule } from '../policy';
import { TelemetryModule } from '../telemetry';
import { WorkerModule } from '../worker';
import { ApprovalsService } from './approvals.service';
import { CommandService } from './command.service';
import { Housekeeping } from './housekeeping';
import { JobProcessor } from './job-processor';
import { JobRecovery } from './job-recovery';
import { Launcher } from './launcher';
import { Ledger } from './ledger';
import { Reviewer } from './reviewer';

const exported = [ApprovalsService, CommandService, JobProcessor, JobRecovery, Ledger];

@Module({
  imports: [PolicyModule, TelemetryModule, WorkerModule],
  providers: [...exported, Housekeeping, Launcher, Reviewer],
  exports: exported,
})
export class LifecycleModule {}
