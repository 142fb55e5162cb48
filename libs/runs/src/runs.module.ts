import { Module } from '@nestjs/common';
import { TurnModule } from '@world/os';
import { AgentTriggers } from './agents/agent-triggers';
import { DefinitionsService } from './agents/definitions.service';
import { RunCommands } from './run-commands';
import { RunModels } from './run-models';
import { RunNews } from './run-news';
import { RunProcessor } from './run-processor';
import { RunStepper } from './run-stepper';
import { RunsService } from './runs.service';

/** Hosted agents. Every process can start a run, and those that take the queue `agent` carry them out. */
@Module({
  imports: [TurnModule],
  providers: [
    AgentTriggers,
    DefinitionsService,
    RunCommands,
    RunModels,
    RunNews,
    RunProcessor,
    RunsService,
    RunStepper,
  ],
  exports: [DefinitionsService, RunsService],
})
export class RunsModule {}
