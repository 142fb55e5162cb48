import { Controller, HttpCode, Post, Res } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import { type TurnRequest, TurnService } from '@world/os';
import type { FastifyReply } from 'fastify';
import { ForAgents } from '../auth/key.decorators';
import { toApiError } from '../http/error.filter';
import { EventStream } from '../http/event-stream';
import { JsonBody } from '../http/json-body';
import { HttpClient } from '../turn/http-client';
import { toMessage } from '../turn/messages';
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
    if (body.stream) await this.stream(turn, completion, reply);
    else void reply.send(completion.whole(await this.turns.run(turn, new HttpClient(reply))));
  }

  private async stream(turn: TurnRequest, completion: ChatCompletion, reply: FastifyReply): Promise<void> {
    const events = new EventStream(reply);
    const client = new HttpClient(reply, {
      onAccepted() {
        events.open();
        events.send(completion.firstChunk());
      },
      onText: (text) => events.send(completion.textChunk(text)),
    });
    try {
      for (const chunk of completion.lastChunks(await this.turns.run(turn, client))) events.send(chunk);
      events.send('[DONE]');
    } catch (error) {
      if (!events.isOpen) throw error;
      events.send(toApiError(error, reply.request).envelope);
    } finally {
      events.end();
    }
  }
}
