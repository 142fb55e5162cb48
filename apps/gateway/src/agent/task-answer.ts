import type { TaskReply } from '@world/runs';
import type { Answer } from '../turn/answer';

export function answerOfTask({ text, commands, run, replayed }: TaskReply): Answer {
  return {
    text,
    tokens: { input: run?.usage.inputTokens ?? 0, output: run?.usage.outputTokens ?? 0 },
    world: { run: run && { id: run.id, status: run.status, reason: run.reason, replayed }, commands },
  };
}
