import type { Conversation } from '@world/os';
import { answerOfTask } from '../agent/task-answer';
import { replyOf, type Task, type TaskFormat } from '../agent/tasks.service';
import type { EventStream } from '../http/event-stream';
import { answerOfTurn } from '../turn/answer';
import type { StreamFormat } from '../turn/stream-turn';
import type { ChatCompletion } from './chat-completion';

export function turnFormat(
  completion: ChatCompletion,
  conversation: Conversation,
  events: EventStream,
): StreamFormat {
  return {
    begin: () => events.send(completion.firstChunk()),
    text: (text) => events.send(completion.textChunk(text)),
    end(result) {
      for (const chunk of completion.lastChunks(answerOfTurn(result, conversation))) events.send(chunk);
    },
    fail: (error) => events.send(error.envelope),
  };
}

export function taskFormat(completion: ChatCompletion, task: Task, events: EventStream): TaskFormat {
  const tell = (line: string) => events.send(completion.reasoningChunk(`${line}\n\n`));
  return {
    begin() {
      events.send(completion.firstChunk());
      const { run } = replyOf(task);
      if (run) tell(`Run ${run.id}`);
    },
    onProgress: tell,
    onWait: tell,
    end(reply) {
      events.send(completion.textChunk(reply.text));
      for (const chunk of completion.lastChunks(answerOfTask(reply))) events.send(chunk);
    },
    fail: (error) => events.send(error.envelope),
  };
}
