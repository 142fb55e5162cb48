import { Module } from '@nestjs/common';
import { TurnModule } from '@world/os';
import { TerminalController } from './terminal.controller';

@Module({ imports: [TurnModule], controllers: [TerminalController] })
export class TerminalModule {}
