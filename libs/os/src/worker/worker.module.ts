import { Module } from '@nestjs/common';
import { CommandRunner } from './command-runner';
import { Contents } from './contents';

@Module({ providers: [CommandRunner, Contents], exports: [CommandRunner, Contents] })
export class WorkerModule {}
