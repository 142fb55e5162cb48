import { Controller, HttpCode, Post, Res } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import type { Identity, TerminalReply } from '@world/admin-api';
import { Conversation, type TurnRequest, TurnService } from '@world/os';
import type { FastifyReply } from 'fastify';
import { ForAdmins } from '../../auth/key.decorators';
import { CurrentOperator } from '../../auth/operator.decorators';
import { validated } from '../../http/json-body';
import { readJson } from '../../http/read-json';
import { HttpClient } from '../../turn/http-client';
import { toMessage } from '../../turn/messages';
import { KeysService } from '../keys/keys.service';
import { TerminalTurn } from './terminal.dto';

/** No command looks further back than this. */
const EARLIER_MESSAGES = 200;

@Controller('admin/terminal')
@ForAdmins()
export class TerminalController {
  constructor(
    private readonly keys: KeysService,
    private readonly turns: TurnService,
  ) {}

  @Post()
  @HttpCode(200)
  @ApiOperation({ summary: "Run a command as a key's agent, under its policy, and get the screen" })
  @ApiBody({ type: TerminalTurn })
  async run(
    @CurrentOperator() operator: Identity,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<TerminalReply> {
    const turn = { ...(await this.readTurn(reply)), operator: operator.name };
    const { screen, commands } = await this.turns.run(turn, new HttpClient(reply));
    return { screen, commands };
  }

  /** The body is not a parameter of the route, which would keep all of it in memory while the command waits. */
  private async readTurn(reply: FastifyReply): Promise<TurnRequest> {
    const { json, lease } = await readJson(reply);
    const { key, agent, messages } = validated(TerminalTurn, json, true);
    const account = await this.keys.require(key, 'key');
    const recent = messages.slice(-EARLIER_MESSAGES - 1).map(toMessage);
    const conversation = new Conversation(recent, () => lease.release());
    return { account, agentName: agent?.trim() ?? '', conversation };
  }
}
