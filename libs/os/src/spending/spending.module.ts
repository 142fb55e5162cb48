import { Module } from '@nestjs/common';
import { PolicyModule } from '../policy';
import { Bookkeeper } from './bookkeeper';
import { CapsService } from './caps.service';
import { Reservations } from './reservations';
import { Spending } from './spending.service';

@Module({
  imports: [PolicyModule],
  providers: [Bookkeeper, CapsService, Reservations, Spending],
  exports: [Spending],
})
export class SpendingModule {}
