import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional } from '@nestjs/swagger';
import type { KnownCommand } from '@world/admin-api';
import { CatalogueService } from '@world/os';
import { IsOptional } from 'class-validator';
import { ForAdmins } from '../../auth/key.decorators';
import { knownCommands } from '../../discovery/known-commands';
import { validated } from '../../http/json-body';
import { KeysService } from './keys.service';
import { Name } from '../paging';

class CommandsQuery {
  @ApiPropertyOptional({ description: 'Only what this key may run' }) @IsOptional() @Name() key?: string;
}

@Controller('admin/commands')
@ForAdmins()
export class CommandsController {
  constructor(
    private readonly catalogues: CatalogueService,
    private readonly keys: KeysService,
  ) {}

  @Get()
  @ApiOperation({ summary: "List the commands, which a key's patterns select from" })
  async list(@Query() query: CommandsQuery): Promise<{ data: KnownCommand[] }> {
    const { key } = validated(CommandsQuery, query, true);
    const account = key === undefined ? undefined : await this.keys.require(key);
    return { data: knownCommands(await this.catalogues.current(), account) };
  }
}
