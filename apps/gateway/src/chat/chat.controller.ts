import { Controller, HttpCode, Post, Res } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import { Conversation, TurnService } from '@world/os';
import type { FastifyReply } from 'fastify';
import { answerOfTask } from '../agent/task-answer';
import { toTaskMessage } from '../agent/task-messages';
import { TasksService } from '../agent/tasks.service';
import { ForAgents } from '../auth/key.decorators';
import { validated } from '../http/json-body';
import { readJson } from '../http/read-json';
import { answerOfTurn } from '../turn/answer';
import { HttpClient } from '../turn/http-client';
import { AGENT_MODEL, modelFor, SHELL_MODEL, toMessage } from '../turn/messages';
import { streamTurn } from '../turn/stream-turn';
import { ApiTurnHeaders, turnOptionsOf } from '../turn/turn-headers';
import { ChatCompletion } from './chat-completion';
import { taskFormat, turnFormat } from './chat-formats';
import { ChatRequest } from './chat-request.dto';

type Request = Awaited<ReturnType<typeof readRequest>>;

@Controller(['v1', ''])
@ForAgents()
export class ChatController {
  constructor(
    private readonly turns: TurnService,
    private readonly tasks: TasksService,
  ) {}

  @Post('chat/completions')
  @HttpCode(200)
  @ApiOperation({
    summary: 'Run a command and get the screen, or set a task and get the answer',
    description: 'For a command, `usage` is an estimate: four characters a token.',
  })
  @ApiBody({ type: ChatRequest })
  @ApiTurnHeaders()
  async complete(@Res() reply: FastifyReply): Promise<void> {
    const request = await readRequest(reply);
    await (request.isTask ? this.answerTask(request, reply) : this.answerTurn(request, reply));
  }

  private async answerTurn({ turn, completion, stream }: Request, reply: FastifyReply): Promise<void> {
    const { conversation } = turn;
    if (stream) {
      return streamTurn(this.turns, turn, reply, (events) => turnFormat(completion, conversation, events));
    }
    const result = await this.turns.run(turn, new HttpClient(reply));
    void reply.send(completion.whole(answerOfTurn(result, conversation)));
  }

  private async answerTask({ turn, completion, stream }: Request, reply: FastifyReply): Promise<void> {
    const task = await this.tasks.start(turn, reply);
    if (stream) return this.tasks.stream(task, reply, (events) => taskFormat(completion, task, events));
    void reply.send(completion.whole(answerOfTask(await this.tasks.wait(task, reply))));
  }
}

/** The body is not a parameter of the route, which would keep all of it in memory while the command waits. */
async function readRequest(reply: FastifyReply) {
  const { json, lease } = await readJson(reply);
  const body = validated(ChatRequest, json);
  const options = turnOptionsOf(reply.request, body.user);
  const model = modelFor(body.model);
  const isTask = model === AGENT_MODEL;
  const messages = body.messages.map(isTask ? toTaskMessage : toMessage);
  const conversation = new Conversation(messages, () => lease.release());
  return {
    turn: Object.assign(options, { conversation, scripts: model === SHELL_MODEL }),
    completion: new ChatCompletion(model, body.stream_options?.include_usage === true),
    stream: body.stream,
    isTask,
  };
}
