import { Module } from '@nestjs/common';
import { TurnModule } from '@world/os';
import { RunCommands } from './run-commands';
import { RunModels } from './run-models';
import { RunProcessor } from './run-processor';
import { RunStepper } from './run-stepper';
import { RunUpkeep } from './run-upkeep';
import { RunsService } from './runs.service';

/** Hosted agents. Every process can start a run, and those that take the queue `agent` carry them out. */
@Module({
  imports: [TurnModule],
  providers: [RunCommands, RunModels, RunProcessor, RunsService, RunStepper, RunUpkeep],
  exports: [RunsService],
})
export class RunsModule {}
