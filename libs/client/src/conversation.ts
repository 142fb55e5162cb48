import type { GatewayClient } from './gateway-client';
import type { Message, Reply, TurnOptions } from './turn';

export interface ConversationOptions {
  agent?: string;
  /** Earlier commands and their screens, to go on from. */
  history?: readonly Message[];
  /** How much history is kept. The last exchange always is. */
  maxMessages: number;
  maxCharacters?: number;
}

/** One agent's latest exchanges. The gateway keeps none, so they are sent with each command. */
export class Conversation {
  private readonly history: Message[] = [];

  constructor(
    private readonly gateway: Pick<GatewayClient, 'run'>,
    private readonly options: ConversationOptions,
  ) {
    this.remember(options.history?.slice(-options.maxMessages) ?? []);
  }

  get hasBegun(): boolean {
    return this.history.length > 0;
  }

  /** A command that fails is not remembered, so sending it again makes the same request. */
  async send(command: string, options: Omit<TurnOptions, 'agent'> = {}): Promise<Reply> {
    const message: Message = { role: 'user', content: command };
    const reply = await this.gateway.run([...this.history, message], {
      ...options,
      agent: this.options.agent,
    });
    this.remember([message, { role: 'assistant', content: reply.screen }]);
    return reply;
  }

  private remember(messages: readonly Message[]): void {
    this.history.push(...messages);
    while (this.history.length > 2 && this.isTooLong()) this.history.splice(0, 2);
  }

  private isTooLong(): boolean {
    const { maxMessages, maxCharacters = Infinity } = this.options;
    const characters = this.history.reduce((sum, { content }) => sum + content.length, 0);
    return this.history.length > maxMessages || characters > maxCharacters;
  }
}
