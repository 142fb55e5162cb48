import { Module } from '@nestjs/common';
import { LifecycleModule } from '../lifecycle';
import { PolicyModule } from '../policy';
import { SUBCOMMANDS, WorkerModule } from '../worker';
import { OperatorJobs } from './operator-jobs';
import { SubcommandsService } from './subcommands.service';

@Module({
  imports: [LifecycleModule, PolicyModule, WorkerModule],
  providers: [{ provide: SUBCOMMANDS, useClass: SubcommandsService }, OperatorJobs],
  exports: [OperatorJobs],
})
export class SubcommandsModule {}
