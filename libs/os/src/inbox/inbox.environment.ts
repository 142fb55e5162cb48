import { Injectable } from '@nestjs/common';
import type { Listing, OsEnvironment } from '../catalogue';
import { INBOX } from './inbox-name';
import { MessageCommands } from './message.commands';
import { PlanCommands } from './plan.commands';
import { SendingCommands } from './sending.commands';

/** `inbox`. Its commands only read and write SQL, so they all run where they are submitted. */
@Injectable()
export class InboxEnvironment {
  readonly environment: OsEnvironment;

  constructor(messages: MessageCommands, sending: SendingCommands, plans: PlanCommands) {
    this.environment = {
      ...INBOX,
      summary: 'messages, questions, reminders, watches',
      details: 'Your next screen tells you when something has arrived. Messages are kept for 30 days.',
      commands: [messages, sending, plans].flatMap(({ commands }) =>
        commands.map((command) => ({ ...command, quick: true })),
      ),
    };
  }

  /** The listing of `inbox`, or none if a plugin or an MCP server has taken that name. */
  listingsBeside(others: readonly Listing[]): Listing[] {
    const names = others.flatMap(({ spec }) => [spec.name, ...(spec.aliases ?? [])]);
    if (names.some((name) => name.toLowerCase() === INBOX.name)) return [];
    return [{ spec: this.environment, local: this.environment.commands }];
  }
}
