import type { Message } from '@world/sdk';

const MAX_MESSAGES = 40;
const MAX_CHARACTERS = 250_000;

/** The latest exchanges. The gateway keeps none, so they are sent with each command. */
export class Conversation {
  private readonly messages: Message[] = [];

  followedBy(command: string): Message[] {
    return [...this.messages, { role: 'user', content: command }];
  }

  add(command: string, screen: string): void {
    this.messages.push({ role: 'user', content: command }, { role: 'assistant', content: screen });
    while (this.messages.length > 2 && this.isTooLong()) this.messages.splice(0, 2);
  }

  private isTooLong(): boolean {
    const characters = this.messages.reduce((sum, { content }) => sum + content.length, 0);
    return this.messages.length > MAX_MESSAGES || characters > MAX_CHARACTERS;
  }
}
