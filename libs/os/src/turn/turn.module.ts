import { Module } from '@nestjs/common';
import { LifecycleModule } from '../lifecycle';
import { PolicyModule } from '../policy';
import { TelemetryModule } from '../telemetry';
import { CommandStep } from './command-step';
import { IdempotencyService } from './idempotency.service';
import { MessageReader } from './message-reader';
import { TurnService } from './turn.service';
import { WidgetsService } from './widgets.service';

@Module({
  imports: [LifecycleModule, PolicyModule, TelemetryModule],
  providers: [CommandStep, IdempotencyService, MessageReader, TurnService, WidgetsService],
  exports: [TurnService, IdempotencyService],
})
export class TurnModule {}
