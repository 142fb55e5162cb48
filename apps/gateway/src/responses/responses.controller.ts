import { Controller, HttpCode, Post, Res } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import { Conversation, type TurnRequest, TurnService } from '@world/os';
import type { FastifyReply } from 'fastify';
import { toTaskMessage } from '../agent/task-messages';
import { replyOf, TasksService } from '../agent/tasks.service';
import { ForAgents } from '../auth/key.decorators';
import { validated } from '../http/json-body';
import { readJson } from '../http/read-json';
import { answerOfTurn } from '../turn/answer';
import { HttpClient } from '../turn/http-client';
import { AGENT_MODEL, modelFor, SHELL_MODEL, toMessage } from '../turn/messages';
import { type StreamFormat, streamTurn } from '../turn/stream-turn';
import { ApiTurnHeaders, turnOptionsOf } from '../turn/turn-headers';
import { messagesIn } from './input';
import { ModelResponse } from './model-response';
import { ResponseStream } from './response-stream';
import { ResponsesRequest, TaskFields } from './responses-request.dto';
import { TaskResponse } from './task-response';

type Request = Awaited<ReturnType<typeof readRequest>>;

@Controller(['v1', ''])
@ForAgents()
export class ResponsesController {
  constructor(
    private readonly turns: TurnService,
    private readonly tasks: TasksService,
  ) {}

  @Post('responses')
  @HttpCode(200)
  @ApiOperation({ summary: 'Run a command or set a task, in the Responses format' })
  @ApiBody({ type: ResponsesRequest })
  @ApiTurnHeaders()
  async create(@Res() reply: FastifyReply): Promise<void> {
    const request = await readRequest(reply);
    await (request.task ? this.answerTask(request, reply) : this.answerTurn(request, reply));
  }

  private async answerTurn({ turn, response, stream }: Request, reply: FastifyReply): Promise<void> {
    const { conversation } = turn;
    if (stream) {
      return streamTurn(this.turns, turn, reply, (events) =>
        turnFormat(new ResponseStream(response, events), conversation),
      );
    }
    const result = await this.turns.run(turn, new HttpClient(reply));
    void reply.send(response.whole(answerOfTurn(result, conversation)));
  }

  private async answerTask(request: Request, reply: FastifyReply): Promise<void> {
    const background = request.task?.background;
    const task = await this.tasks.start({ ...request.turn, ...request.task }, reply);
    const { run } = replyOf(task);
    const response = run ? TaskResponse.of(run) : new TaskResponse(request.response);
    if (request.stream) {
      return this.tasks.stream(task, reply, (events) => response.format(events), background);
    }
    void reply.send(
      background ? response.snapshot(replyOf(task)) : response.whole(await this.tasks.wait(task, reply)),
    );
  }
}

/** As for a chat completion, the body must not stay in memory while the command waits. */
async function readRequest(reply: FastifyReply) {
  const { json, lease } = await readJson(reply);
  const body = validated(ResponsesRequest, json);
  const { input, instructions, previous_response_id: previous, user, stream } = body;
  const model = modelFor(body.model);
  const task = model === AGENT_MODEL ? taskOptionsOf(body) : undefined;
  const options = { ...turnOptionsOf(reply.request, user), scripts: model === SHELL_MODEL };
  const messages = messagesIn(input, instructions).map(task ? toTaskMessage : toMessage);
  const conversation = new Conversation(messages, () => lease.release());
  const turn: TurnRequest = { ...options, ...(previous && { opening: 'never' }), conversation };
  const response = new ModelResponse({ model, instructions, previous, background: task?.background });
  return { turn, task, response, stream };
}

function taskOptionsOf({ background, previous_response_id, instructions }: ResponsesRequest) {
  const fields = validated(TaskFields, { background, previous_response_id });
  return {
    background: fields.background === true,
    previous: fields.previous_response_id || undefined,
    instructions: instructions ?? undefined,
  };
}

function turnFormat(stream: ResponseStream, conversation: Conversation): StreamFormat {
  return {
    begin() {
      stream.begin();
      stream.beginMessage();
    },
    text: (text) => stream.text(text),
    end: (result) => stream.end(answerOfTurn(result, conversation)),
    fail: (error) => stream.fail(error.message),
  };
}
