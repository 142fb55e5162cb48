import { Global, Module } from '@nestjs/common';
import { APP_INTERCEPTOR } from '@nestjs/core';
import { AuditController } from './audit.controller';
import { ChangeLog } from './change-log';
import { ChangeInterceptor } from './change.interceptor';

@Global()
@Module({
  controllers: [AuditController],
  providers: [ChangeLog, { provide: APP_INTERCEPTOR, useClass: ChangeInterceptor }],
  exports: [ChangeLog],
})
export class AuditModule {}
