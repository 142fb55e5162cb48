import { Conversation, type GatewayClient } from '@world/client';
import { ScreenPrinter } from '../output/print';
import { exitCodeOf } from './exit-code';

/** One agent's conversation with a gateway, printed as it goes. */
export class Session {
  private readonly conversation: Conversation;

  constructor(gateway: GatewayClient, agent?: string) {
    this.conversation = new Conversation(gateway, { agent, maxMessages: 40, maxCharacters: 250_000 });
  }

  /** Gives the exit code that `world run` would. */
  async send(command: string, signal?: AbortSignal): Promise<number> {
    const printer = new ScreenPrinter();
    try {
      return exitCodeOf(await this.conversation.send(command, { signal, onText: printer.write }));
    } finally {
      printer.endLine();
    }
  }
}

export function isExit(command: string): boolean {
  return /^\s*(exit|quit)\s*$/i.test(command);
}
