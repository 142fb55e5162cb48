import { Module } from '@nestjs/common';
import { TimersModule } from '../timers';
import { Inbox } from './inbox';

@Module({ imports: [TimersModule], providers: [Inbox], exports: [Inbox] })
export class InboxModule {}
