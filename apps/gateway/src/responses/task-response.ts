import type { Run, TaskReply } from '@world/runs';
import { answerOfTask } from '../agent/task-answer';
import type { TaskFormat } from '../agent/tasks.service';
import type { EventStream } from '../http/event-stream';
import { AGENT_MODEL } from '../turn/messages';
import {
  COMPLETED,
  failed,
  ModelResponse,
  type ResponseHead,
  type ResponseState,
  secondsOf,
} from './model-response';
import { ResponseStream } from './response-stream';

const LIMITS: Run['reason'][] = ['timeout', 'max-tokens', 'max-steps', 'spend-cap'];

/** A task in the Responses API's shapes. */
export class TaskResponse {
  constructor(private readonly response: ModelResponse) {}

  /** The run is the response, and gives it its id. */
  static of(run: Run): TaskResponse {
    return new TaskResponse(new ModelResponse(headOf(run)));
  }

  /** For a client that has waited, and so is told in words if the run goes on. */
  whole(reply: TaskReply): object {
    return this.response.whole(answerOfTask(reply), stateOf(reply));
  }

  /** For a client that polls. There is no output until the run has ended. */
  snapshot(reply: TaskReply): object {
    const goesOn = reply.run && !reply.run.endedAt;
    return goesOn ? this.response.whole(answerOfTask(reply), stateOf(reply), []) : this.whole(reply);
  }

  /** Streams only steps, which are stored, so that a resumed stream gives its events the same numbers. */
  format(events: EventStream, startingAfter?: number): TaskFormat {
    const stream = new ResponseStream(this.response, events, startingAfter);
    return {
      begin: () => stream.begin(),
      onProgress: (line) => stream.reason(`${line}\n\n`),
      end(reply) {
        stream.beginMessage();
        stream.text(reply.text);
        stream.end(answerOfTask(reply), stateOf(reply));
      },
      fail: (error) => stream.fail(error.message),
    };
  }
}

function headOf({ id, createdAt, origin, request }: Run): ResponseHead {
  return {
    model: AGENT_MODEL,
    id,
    createdAt,
    instructions: request?.instructions,
    previous: request?.previous,
    background: origin !== 'client' || request?.background === true,
  };
}

function stateOf({ run, text, isRefused }: TaskReply): ResponseState {
  if (!run) return isRefused ? failed(text) : COMPLETED;
  switch (run.status) {
    case 'completed':
      return { ...COMPLETED, completed_at: secondsOf(run.endedAt!) };
    case 'cancelled':
      return { status: 'cancelled' };
    case 'stopped':
      // OpenAI's only word for a limit.
      return LIMITS.includes(run.reason)
        ? { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } }
        : failed(text);
    default:
      return { status: run.status === 'queued' || run.state.admission ? 'queued' : 'in_progress' };
  }
}
