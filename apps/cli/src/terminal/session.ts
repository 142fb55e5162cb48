import { chat, exitCodeOf } from '../client/chat';
import type { Gateway } from '../client/gateway';
import { ScreenPrinter } from '../output/print';
import { Conversation } from './conversation';

/** One agent's conversation with a gateway, printed as it goes. */
export class Session {
  private readonly conversation = new Conversation();

  constructor(
    private readonly gateway: Gateway,
    private readonly agent?: string,
  ) {}

  /** Gives the exit code that `world run` would. */
  async send(command: string, signal?: AbortSignal): Promise<number> {
    const printer = new ScreenPrinter();
    const options = { agent: this.agent, signal, onText: printer.write };
    const reply = await chat(this.gateway, this.conversation.followedBy(command), options).finally(() =>
      printer.endLine(),
    );
    this.conversation.add(command, reply.screen);
    return exitCodeOf(reply);
  }
}

export function isExit(command: string): boolean {
  return /^\s*(exit|quit)\s*$/i.test(command);
}
