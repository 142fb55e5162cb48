import { Module } from '@nestjs/common';
import { CommandRunner } from './command-runner';
import { Contents } from './contents';
import { Pins } from './pins';

@Module({ providers: [CommandRunner, Contents, Pins], exports: [CommandRunner, Contents, Pins] })
export class WorkerModule {}
