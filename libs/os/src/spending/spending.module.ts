import { Module } from '@nestjs/common';
import { PolicyModule } from '../policy';
import { CapsService } from './caps.service';
import { Reservations } from './reservations';
import { Spending } from './spending.service';
import { UsageRecorder } from './usage-recorder';

@Module({
  imports: [PolicyModule],
  providers: [UsageRecorder, CapsService, Reservations, Spending],
  exports: [Spending],
})
export class SpendingModule {}
