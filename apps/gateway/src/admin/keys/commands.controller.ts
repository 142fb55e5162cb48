import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import type { KnownCommand } from '@world/admin-api';
import { CatalogueService } from '@world/os';
import { ForAdmins } from '../../auth/key.decorators';
import { knownCommands } from '../../discovery/known-commands';
import { validated } from '../../http/json-body';
import { OptionalName } from '../optional-name.decorator';
import { KeysService } from './keys.service';

class CommandsQuery {
  @OptionalName('Only what this key may run') key?: string;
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
