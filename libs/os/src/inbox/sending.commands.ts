import { Injectable } from '@nestjs/common';
import type { Invocation } from '@world/jobs';
import { CommandError } from '@world/sdk';
import { checkChain, type InboxMessage, Store } from '@world/store';
import type { OsCommand } from '../catalogue';
import { Refusal } from '../policy';
import type { RunContext } from '../worker';
import { Attachments } from './attachments';
import { Inbox } from './inbox';
import { checkLength, QUESTIONS_KEPT_DAYS } from './limits';
import { Questions } from './questions';
import { addressOf, requireRecipient } from './recipients';

/** The commands with which an agent writes to another, or to the operators. */
@Injectable()
export class SendingCommands {
  constructor(
    private readonly store: Store,
    private readonly inbox: Inbox,
    private readonly questions: Questions,
    private readonly attachments: Attachments,
  ) {}

  readonly commands: OsCommand[] = [
    {
      name: 'send',
      synonyms: ['message', 'tell', 'reply'],
      summary: 'Send a message to another agent of this key',
      text: { name: 'agent text', kind: 'keyed' },
      flags: { file: { summary: 'A file of your workspace, which is sent as it is now' } },
      example: 'inbox send editor "The draft is ready."',
      effect: 'risky',
      validate: ({ text }) =>
        /\S \s*\S/.test(text) ? checkLength(text.replace(/^\S+ /, '')) : 'It needs <agent> <text>.',
      prepare: async (input, { agent, files }) => {
        if (input.flags.file === undefined) return input;
        return { ...input, flags: { file: await this.attachments.copy(input.flags.file, agent, files) } };
      },
      preview: async ({ flags }, agent) => flags.file && this.attachments.describe(flags.file, agent),
      run: async ({ flags }, { invocation, agent }: RunContext) => {
        const send = (file?: InboxMessage['file']) => this.send(invocation, file);
        return flags.file ? this.attachments.deliver(flags.file, agent, send) : send();
      },
    },
    {
      name: 'ask',
      synonyms: ['question'],
      summary: 'Ask the operators a question',
      details: `It is pending until one of them answers, for up to ${QUESTIONS_KEPT_DAYS} days.`,
      text: { name: 'question' },
      example: 'inbox ask "May I post the summary?"',
      effect: 'write',
      validate: ({ text }) => checkLength(text),
      run: (_input, { invocation }: RunContext) => this.questions.ask(invocation),
    },
  ];

  private async send(invocation: Invocation, file: InboxMessage['file']): Promise<string> {
    const { accountId, agent, input } = invocation;
    const { id, name, text } = await requireRecipient(this.store, invocation, input.text);
    const chain = await this.store.chains.next(agent.id);
    const loop = checkChain(chain);
    if (loop) throw new CommandError(`Nothing was sent. ${loop}`);
    await this.inbox
      .deliver({ accountId, agent: { id }, from: addressOf(agent), text, file, chain })
      .catch((error: unknown) => {
        throw error instanceof Refusal ? new CommandError(error.message) : error;
      });
    return `Sent to ${name}${file ? `, with ${file.name}` : ''}.`;
  }
}
