import { Controller, HttpCode, Post, Res } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import { Conversation, type TurnRequest, TurnService } from '@world/os';
import type { FastifyReply } from 'fastify';
import { ForAgents } from '../auth/key.decorators';
import type { EventStream } from '../http/event-stream';
import { validated } from '../http/json-body';
import { readJson } from '../http/read-json';
import { HttpClient } from '../turn/http-client';
import { modelFor, SHELL_MODEL } from '../turn/messages';
import { type StreamFormat, streamTurn } from '../turn/stream-turn';
import { ApiTurnHeaders, turnOptionsOf } from '../turn/turn-headers';
import { toMessages } from './input';
import { ModelResponse, type ResponseEvent } from './model-response';
import { ResponsesRequest } from './responses-request.dto';

@Controller(['v1', ''])
@ForAgents()
export class ResponsesController {
  constructor(private readonly turns: TurnService) {}

  @Post('responses')
  @HttpCode(200)
  @ApiOperation({ summary: 'Run a command and get the screen, in the Responses format' })
  @ApiBody({ type: ResponsesRequest })
  @ApiTurnHeaders()
  async create(@Res() reply: FastifyReply): Promise<void> {
    const { turn, response, stream } = await readRequest(reply);
    if (stream) await streamTurn(this.turns, turn, reply, (events) => formatOf(response, events));
    else void reply.send(response.whole(await this.turns.run(turn, new HttpClient(reply))));
  }
}

/** As for a chat completion, the body must not stay in memory while the command waits. */
async function readRequest(reply: FastifyReply) {
  const { json, lease } = await readJson(reply);
  const body = validated(ResponsesRequest, json);
  const { input, instructions, previous_response_id, user, stream } = body;
  const model = modelFor(body.model);
  const options = { ...turnOptionsOf(reply.request, user), scripts: model === SHELL_MODEL };
  const conversation = new Conversation(toMessages(input, instructions), () => lease.release());
  const turn: TurnRequest = { ...options, ...(previous_response_id && { opening: 'never' }), conversation };
  return {
    turn,
    response: new ModelResponse(model, { instructions, previous_response_id }, conversation),
    stream,
  };
}

function formatOf(response: ModelResponse, events: EventStream): StreamFormat {
  let sent = 0;
  const send = (event: ResponseEvent) => events.send({ ...event, sequence_number: sent++ }, event.type);
  return {
    begin: () => response.firstEvents().forEach(send),
    text: (text) => send(response.textEvent(text)),
    end: (result) => response.lastEvents(result).forEach(send),
    fail: (error) => send(response.failureEvent(error.message)),
  };
}
