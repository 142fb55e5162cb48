import { Conversation, GatewayClient, type Message, type TurnOptions } from '@world/client';
import { VendorError } from '@world/http';
import { randomUUID } from 'node:crypto';
import { retrying } from './retry';

export interface WorldAddress {
  /** The gateway, with or without `/v1`. */
  url: string;
  key: string;
}

export interface Screen {
  text: string;
  /** At least one command ran, and every one succeeded. */
  ok: boolean;
}

/** `sydney` and `exo query` read their memory from the request, so each one carries the latest messages. */
export const REMEMBERED_MESSAGES = 100;

/** One agent's conversation with the OS, which waits out a gateway's passing failures. */
export class OsSession {
  private readonly conversation: Conversation;

  constructor(address: WorldAddress, agent?: string, history?: readonly Message[]) {
    this.conversation = new Conversation(new GatewayClient(address), {
      agent,
      history,
      maxMessages: REMEMBERED_MESSAGES,
    });
  }

  /** `bare` asks for the command's own output, with no frame. Throws a `VendorError` if there is no screen. */
  run(command: string, signal?: AbortSignal, { bare = false } = {}): Promise<Screen> {
    // Every retry carries the same key, so the command runs at most once.
    const options = { bare, signal, idempotencyKey: randomUUID() };
    return retrying(() => this.send(command, options), signal);
  }

  private async send(command: string, options: TurnOptions): Promise<Screen> {
    try {
      const { screen, commands } = await this.conversation.send(command, options);
      return { text: screen, ok: commands.length > 0 && commands.every(({ status }) => status === 'ok') };
    } catch (error) {
      if (!(error instanceof VendorError)) throw error;
      // These find fault with the command, which is for the agent to mend.
      if (error.status === 400 || error.status === 413) return { text: error.message, ok: false };
      // A gateway that has answered before may be restarting. One that never has is not worth waiting for.
      const isAbsent = error.fault === 'unreachable' && !this.conversation.hasBegun;
      throw isAbsent ? new VendorError('request', error.message) : error;
    }
  }
}
