import type { Message } from '@world/sdk';
import { LONGEST_COMMAND } from '../lifecycle';
import { Refusal } from '../policy';

export function requireWithinLimit(length: number): void {
  const problem = `The command has ${length} characters; the limit is 100,000.`;
  if (length > LONGEST_COMMAND) throw new Refusal('invalid', 'command_too_long', problem);
}

/** The messages of one request. They can be megabytes, so they are let go before any command is waited for. */
export class Conversation {
  /** The last user message. */
  readonly command: string;
  /** Of all messages. */
  readonly characters: number;
  readonly hasReply: boolean;
  private readonly commandIndex: number;

  constructor(
    public messages: readonly Message[],
    private readonly onRelease?: () => void,
  ) {
    this.commandIndex = messages.findLastIndex(({ role }) => role === 'user');
    const command = messages[this.commandIndex]?.content;
    if (command === undefined) {
      const problem = 'There is no user message. The command is the text of the last one.';
      throw new Refusal('invalid', 'no_user_message', problem);
    }
    requireWithinLimit(command.length);
    this.command = command;
    this.characters = messages.reduce((sum, { content }) => sum + content.length, 0);
    this.hasReply = messages.some(({ role }) => role === 'assistant');
  }

  /** The messages before the command. */
  get earlier(): readonly Message[] {
    return this.messages.slice(0, this.commandIndex);
  }

  release(): void {
    this.messages = [];
    this.onRelease?.();
  }
}
