import { Controller, HttpCode, Post, Res } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import { TurnService } from '@world/os';
import type { FastifyReply } from 'fastify';
import { ForAgents } from '../auth/key.decorators';
import type { EventStream } from '../http/event-stream';
import { JsonBody } from '../http/json-body';
import { HttpClient } from '../turn/http-client';
import { toMessage } from '../turn/messages';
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
  async complete(@JsonBody(ChatRequest) body: ChatRequest, @Res() reply: FastifyReply): Promise<void> {
    const turn = Object.assign(turnOptionsOf(reply.request, body.user), {
      messages: body.messages.map(toMessage),
    });
    const completion = new ChatCompletion(turn.messages, body.stream_options?.include_usage === true);
    if (body.stream) await streamTurn(this.turns, turn, reply, (events) => formatOf(completion, events));
    else void reply.send(completion.whole(await this.turns.run(turn, new HttpClient(reply))));
  }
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
