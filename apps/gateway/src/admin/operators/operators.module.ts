import { Module } from '@nestjs/common';
import { OperatorsController } from './operators.controller';
import { OperatorsService } from './operators.service';
import { SessionController } from './session.controller';

@Module({ controllers: [OperatorsController, SessionController], providers: [OperatorsService] })
export class OperatorsModule {}
