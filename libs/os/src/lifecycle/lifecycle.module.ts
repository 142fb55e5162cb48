import { Module } from '@nestjs/common';
import { PolicyModule } from '../policy';
import { TelemetryModule } from '../telemetry';
import { WorkerModule } from '../worker';
import { ApprovalsService } from './approvals.service';
import { CommandService } from './command.service';
import { Housekeeping } from './housekeeping';
import { InFlight } from './in-flight';
import { JobProcessor } from './job-processor';
import { JobRecovery } from './job-recovery';
import { Launcher } from './launcher';
import { Ledger } from './ledger';

@Module({
  imports: [PolicyModule, TelemetryModule, WorkerModule],
  providers: [
    ApprovalsService,
    CommandService,
    Housekeeping,
    InFlight,
    JobProcessor,
    JobRecovery,
    Launcher,
    Ledger,
  ],
  exports: [ApprovalsService, CommandService, JobProcessor],
})
export class LifecycleModule {}
