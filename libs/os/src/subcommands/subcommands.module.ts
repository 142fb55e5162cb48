import { Module } from '@nestjs/common';
import { LifecycleModule } from '../lifecycle';
import { PolicyModule } from '../policy';
import { SUBCOMMANDS, WorkerModule } from '../worker';
import { SubcommandsService } from './subcommands.service';

@Module({
  imports: [LifecycleModule, PolicyModule, WorkerModule],
  providers: [{ provide: SUBCOMMANDS, useClass: SubcommandsService }],
})
export class SubcommandsModule {}
