import { Controller, HttpCode, Post, Res } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import { Conversation, TurnService } from '@world/os';
import type { FastifyReply } from 'fastify';
import { ForAgents } from '../auth/key.decorators';
import type { EventStream } from '../http/event-stream';
import { validated } from '../http/json-body';
import { readJson } from '../http/read-json';
import { HttpClient } from '../turn/http-client';
import { modelFor, SHELL_MODEL, toMessage } from '../turn/messages';
import { type StreamFormat, streamTurn } from '../turn/stream-turn';
import { ApiTurnHeaders, turnOptionsOf } from '../turn/turn-headers';
import { ChatCompletion } from './chat-completion';
import { ChatRequest } from './chat-request.dto';

@Controller(['v1', ''])
@ForAgents()
export class ChatController {
  constructor(private readonly turns: TurnService) {}

  @Post('chat/completions')
  @HttpCode(200)
  @ApiOperation({
    summary: 'Run a command and get the screen',
    description: '`usage` is an estimate: four characters a token.',
  })
  @ApiBody({ type: ChatRequest })
  @ApiTurnHeaders()
  async complete(@Res() reply: FastifyReply): Promise<void> {
    const { turn, completion, stream } = await readRequest(reply);
    if (stream) await streamTurn(this.turns, turn, reply, (events) => formatOf(completion, events));
    else void reply.send(completion.whole(await this.turns.run(turn, new HttpClient(reply))));
  }
}

/** The body is not a parameter of the route, which would keep all of it in memory while the command waits. */
async function readRequest(reply: FastifyReply) {
  const { json, lease } = await readJson(reply);
  const body = validated(ChatRequest, json);
  const options = turnOptionsOf(reply.request, body.user);
  const conversation = new Conversation(body.messages.map(toMessage), () => lease.release());
  const model = modelFor(body.model);
  return {
    turn: Object.assign(options, { conversation, scripts: model === SHELL_MODEL }),
    completion: new ChatCompletion(model, conversation, body.stream_options?.include_usage === true),
    stream: body.stream,
  };
}

function formatOf(completion: ChatCompletion, events: EventStream): StreamFormat {
  return {
    begin: () => events.send(completion.firstChunk()),
    text: (text) => events.send(completion.textChunk(text)),
    end(result) {
      for (const chunk of completion.lastChunks(result)) events.send(chunk);
      events.send('[DONE]');
    },
    fail: (error) => events.send(error.envelope),
  };
}
