import { Global, Module } from '@nestjs/common';
import { AuditController } from './audit.controller';
import { ChangeLog } from './change-log';

@Global()
@Module({ controllers: [AuditController], providers: [ChangeLog], exports: [ChangeLog] })
export class AuditModule {}
