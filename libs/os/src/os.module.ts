import { type BeforeApplicationShutdown, Global, Module } from '@nestjs/common';
import { Dispatcher, within } from '@world/jobs';
import { AgentsService } from './accounts/agents.service';
import { Admission } from './admission/admission';
import { ApprovalsService } from './admission/approvals.service';
import { Brakes } from './admission/brakes';
import { AuditTrail } from './audit/audit-trail';
import { Metrics } from './audit/metrics';
import { HelpCommands } from './commands/help/help.commands';
import { JobsEnvironment } from './commands/jobs.environment';
import { InFlight } from './dispatch/in-flight';
import { Launcher } from './dispatch/launcher';
import { Supervisor } from './dispatch/supervisor';
import { Housekeeping } from './ledger/housekeeping';
import { CatalogueService } from './registry/catalogue.service';
import { CommandExecutor } from './turn/command-executor';
import { ModelCorrection } from './turn/model-correction';
import { TurnService } from './turn/turn.service';
import { VerdictPresenter } from './turn/verdict-presenter';
import { WidgetsService } from './widgets/widgets.service';

const PUBLIC = [TurnService, CatalogueService, ApprovalsService, AuditTrail, Metrics, Supervisor];

/** The gateway's side of the OS: turns, from message to screen. */
@Global()
@Module({
  providers: [
    ...PUBLIC,
    Admission,
    AgentsService,
    Brakes,
    CommandExecutor,
    HelpCommands,
    Housekeeping,
    InFlight,
    JobsEnvironment,
    Launcher,
    ModelCorrection,
    VerdictPresenter,
    WidgetsService,
  ],
  exports: PUBLIC,
})
export class OsModule implements BeforeApplicationShutdown {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly supervisor: Supervisor,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    await this.dispatcher.close();
    // Jobs that were just cancelled get their ending written. Those on workers are left for another gateway.
    await within(200, this.supervisor.idle());
  }
}
