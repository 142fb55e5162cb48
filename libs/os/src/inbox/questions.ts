import { Injectable } from '@nestjs/common';
import { DAY_MS, oneLine } from '@world/common';
import { Settings } from '@world/config';
import type { Invocation, Outcome } from '@world/jobs';
import { type Agent, aside, CommandError, outside } from '@world/sdk';
import { deliveryOfWritten, Store } from '@world/store';
import { decidedBy, type JobRecord, Ledger, recordOf } from '../lifecycle';
import type { OsResult } from '../worker';
import { ABOUT_CHARACTERS, QUESTIONS_KEPT_DAYS } from './limits';
import { Suspensions, takesMessages } from './suspensions';

const MOST_QUESTIONS = 100;

export interface Question {
  /** The id of its job. */
  id: string;
  agent: Agent;
  text: string;
  createdAt: number;
  expiresAt: number;
}

/** What agents have asked the operators. A question is nothing but a suspended `inbox ask`. */
@Injectable()
export class Questions {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly suspensions: Suspensions,
  ) {}

  async ask(invocation: Invocation): Promise<OsResult> {
    if ((await this.store.suspendedJobs.count(invocation.agent.id, 'answer')) >= MOST_QUESTIONS) {
      const problem = `You have ${MOST_QUESTIONS} open questions. Withdraw one with jobs cancel first.`;
      throw new CommandError(problem, { hints: ['jobs list'] });
    }
    const expiresAt = Date.now() + QUESTIONS_KEPT_DAYS * DAY_MS;
    const suspended = await this.suspensions.suspend(invocation, 'answer', expiresAt);
    if (suspended) return suspended;
    throw new CommandError('The question was withdrawn before anybody saw it.');
  }

  /** The open questions, oldest first. */
  async list(range: { after?: string; limit: number }): Promise<Question[]> {
    return (await this.store.suspendedJobs.questions(range)).map((row) => questionOf(recordOf(row)));
  }

  /** Nothing unless it is open. */
  async find(id: string): Promise<Question | undefined> {
    const record = await this.findOpen(id);
    return record && questionOf(record);
  }

  /** False if no such question is open. The answer goes into the inbox even if that is full. */
  async answer(id: string, text: string, operator?: string): Promise<boolean> {
    const record = await this.findOpen(id);
    if (!record) return false;
    const { invocation, alongside } = decidedBy(operator, record.invocation);
    const { accountId, agent, input } = invocation;
    const output = [
      aside('An operator has answered:\n'),
      outside('operator', this.settings.redactor.hide(text)),
    ];
    const outcome: Outcome = { status: 'ok', output, hints: [] };
    const delivery = deliveryOfWritten({
      recipients: [{ accountId, agentId: agent.id }],
      kind: 'answer',
      content: { text, about: oneLine(input.text, ABOUT_CHARACTERS) },
      chain: 'ends',
      isTaken: takesMessages(invocation),
    });
    if (!(await this.ledger.record(invocation, 'finish', outcome, [...delivery, ...alongside]))) return false;
    this.suspensions.hurry(accountId, agent.id);
    return true;
  }

  private async findOpen(id: string): Promise<JobRecord | undefined> {
    const record = await this.ledger.find(id);
    return record?.state === 'suspended' && record.awaits === 'answer' ? record : undefined;
  }
}

function questionOf({ invocation: { id, agent, input }, createdAt, expiresAt }: JobRecord): Question {
  return { id, agent, text: input.text, createdAt, expiresAt: expiresAt! };
}
