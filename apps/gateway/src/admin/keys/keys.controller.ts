import { Controller, Delete, Get, HttpCode, Param, Patch, Post } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import type { Key, KeyList, KeySecret } from '@world/admin-api';
import { ForAdmins } from '../../auth/key.decorators';
import { JsonBody } from '../../http/json-body';
import { KeyRules, NewKey, Pause, PauseTarget } from './keys.dto';
import { type KeyPause, KeysService } from './keys.service';

/** A misspelt field is refused, because a rule that was not set fails silently. */
const STRICT = { strict: true };

@Controller('admin')
@ForAdmins()
export class KeysController {
  constructor(private readonly keys: KeysService) {}

  @Get('keys')
  @ApiOperation({ summary: 'List the keys, without their secrets' })
  list(): Promise<KeyList> {
    return this.keys.list();
  }

  @Post('keys')
  @ApiOperation({ summary: 'Make a key. Its secret is shown only here' })
  @ApiBody({ type: NewKey })
  create(@JsonBody(NewKey, STRICT) key: NewKey): Promise<KeySecret> {
    return this.keys.create(key);
  }

  @Patch('keys/:name')
  @ApiOperation({ summary: "Change a key's policy" })
  @ApiBody({ type: KeyRules })
  change(@Param('name') name: string, @JsonBody(KeyRules, STRICT) rules: KeyRules): Promise<Key> {
    return this.keys.change(name, rules);
  }

  @Post('keys/:name/rotate')
  @HttpCode(200)
  @ApiOperation({ summary: 'Give a key a new secret, keeping its data' })
  rotate(@Param('name') name: string): Promise<KeySecret> {
    return this.keys.rotate(name);
  }

  @Delete('keys/:name')
  @ApiOperation({ summary: 'Revoke a key' })
  revoke(@Param('name') name: string): Promise<{ name: string; revoked: true }> {
    return this.keys.revoke(name);
  }

  @Post('pause')
  @HttpCode(200)
  @ApiOperation({ summary: 'Stop everything but reads, for one key or all' })
  @ApiBody({ type: Pause })
  pause(@JsonBody(Pause, STRICT) { key, hard }: Pause): Promise<KeyPause> {
    return this.keys.pause(key, { paused: true, hardPaused: hard === true });
  }

  @Post('resume')
  @HttpCode(200)
  @ApiOperation({ summary: 'End a pause' })
  @ApiBody({ type: PauseTarget })
  resume(@JsonBody(PauseTarget, STRICT) { key }: PauseTarget): Promise<KeyPause> {
    return this.keys.pause(key, { paused: false, hardPaused: false });
  }
}
