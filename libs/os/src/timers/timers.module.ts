import { Module } from '@nestjs/common';
import { TimerClaims } from './timer-claims';
import { TimerPoller } from './timer-poller';
import { Timers } from './timers';

@Module({ providers: [TimerClaims, TimerPoller, Timers], exports: [Timers] })
export class TimersModule {}
