import { Module } from '@nestjs/common';
import { AuditTrail } from './audit-trail';
import { Metrics } from './metrics';

@Module({ providers: [AuditTrail, Metrics], exports: [AuditTrail, Metrics] })
export class TelemetryModule {}
