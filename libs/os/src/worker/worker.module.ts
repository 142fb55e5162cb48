import { Module } from '@nestjs/common';
import { SpendingModule } from '../spending';
import { TimersModule } from '../timers';
import { CommandRunner } from './command-runner';
import { Contents } from './contents';
import { Pins } from './pins';
import { QueueNames } from './queue-names';

const providers = [CommandRunner, Contents, Pins, QueueNames];

@Module({ imports: [SpendingModule, TimersModule], providers, exports: providers })
export class WorkerModule {}
