import { Module } from '@nestjs/common';
import { TurnModule } from '@world/os';
import { RunsModule } from '../runs.module';
import { ClientRuns } from './client-runs.service';
import { RunFollower } from './run-follower';
import { TaskContext } from './task-context';

/** The runs that clients start and wait for, in whichever wire format. */
@Module({
  imports: [TurnModule, RunsModule],
  providers: [ClientRuns, RunFollower, TaskContext],
  exports: [ClientRuns, RunFollower],
})
export class ClientRunsModule {}
