import { Injectable } from '@nestjs/common';
import type { Assignment } from '@world/agents';
import { Refusal } from '@world/os';
import { RunsService } from '../runs.service';
import { answerOf } from './answer';
import { isRunId, ownedBy, type TaskMessage, type TaskRequest } from './task';
import { transcriptOf } from './transcript';

const LONGEST_INSTRUCTIONS = 100_000;
const MOST_LOOKED_UP = 50;
const SPEAKERS = { user: 'User', assistant: 'Assistant', tool: 'Tool', system: 'System' };
const NOT_KEPT = '[This is not available.]';

/** Makes a run's assignment of a client's conversation. */
@Injectable()
export class TaskContext {
  constructor(private readonly runs: RunsService) {}

  /** Rejects with a `Refusal` if the request is at fault. */
  async assignmentOf(request: TaskRequest): Promise<Assignment> {
    const { command: task } = request.conversation;
    const messages: readonly TaskMessage[] = request.conversation.messages;
    if (!task.trim()) {
      throw new Refusal('invalid', 'empty_task', 'The task, the last user message, is empty.');
    }

    const system = messages.filter(({ role, content }) => role === 'system' && content.trim());
    const instructions = system.map(({ content }) => content).join('\n\n');
    if (instructions.length > LONGEST_INSTRUCTIONS) {
      const problem = `The instructions and system messages have ${instructions.length} characters; the limit is 100,000.`;
      throw new Refusal('invalid', 'instructions_too_long', problem);
    }

    const taskIndex = messages.findLastIndex(({ role }) => role === 'user');
    const others = messages.filter(
      ({ role, content, answerOf }, index) =>
        role !== 'system' && index !== taskIndex && (content || answerOf),
    );
    const [before, answers] = await Promise.all([this.previousOf(request), this.answersIn(request, others)]);
    const entries = others.map(
      ({ role, content, answerOf }) =>
        `${SPEAKERS[role]}: ${answerOf ? (answers.get(answerOf) ?? NOT_KEPT) : content}`,
    );
    const context = transcriptOf([...before, ...entries]);
    return { task, instructions: instructions || undefined, context: context || undefined };
  }

  private async previousOf({ account, previous }: TaskRequest): Promise<string[]> {
    if (!previous) return [];
    // A reply that started no run is not stored, but a client goes on from it all the same.
    if (!previous.startsWith('run_')) return [`Assistant: ${NOT_KEPT}`];
    const run = ownedBy(account, await this.runs.find(previous));
    if (!run) {
      const problem = 'This key has no run with the id in previous_response_id. It may have expired.';
      throw new Refusal('invalid', 'previous_response_not_found', problem);
    }
    return [...(run.context ? [run.context] : []), `User: ${run.task}`, `Assistant: ${answerOf(run)}`];
  }

  private async answersIn({ account }: TaskRequest, messages: readonly TaskMessage[]) {
    const ids = messages.flatMap(({ answerOf = '' }) => (isRunId(answerOf) ? answerOf : []));
    const runs = await Promise.all(ids.slice(-MOST_LOOKED_UP).map((id) => this.runs.find(id)));
    return new Map(runs.flatMap((run) => ownedBy(account, run) ?? []).map((run) => [run.id, answerOf(run)]));
  }
}
