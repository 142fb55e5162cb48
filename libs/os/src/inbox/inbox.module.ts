import { Module } from '@nestjs/common';
import { LifecycleModule } from '../lifecycle';
import { PolicyModule } from '../policy';
import { TimersModule } from '../timers';
import { WorkerModule } from '../worker';
import { Arrivals } from './arrivals';
import { Attachments } from './attachments';
import { Inbox } from './inbox';
import { InboxNotices } from './inbox-notices';
import { InboxEnvironment } from './inbox.environment';
import { MessageCommands } from './message.commands';
import { PlanCommands } from './plan.commands';
import { Questions } from './questions';
import { Reminders } from './reminders';
import { SendingCommands } from './sending.commands';
import { Suspensions } from './suspensions';
import { Waits } from './waits';
import { WatchRunner } from './watch-runner';
import { Watches } from './watches';

const exported = [Inbox, InboxEnvironment, InboxNotices, Questions];
const commands = [MessageCommands, PlanCommands, SendingCommands];

@Module({
  imports: [LifecycleModule, PolicyModule, TimersModule, WorkerModule],
  providers: [
    ...exported,
    ...commands,
    Arrivals,
    Attachments,
    Reminders,
    Suspensions,
    Waits,
    Watches,
    WatchRunner,
  ],
  exports: exported,
})
export class InboxModule {}
