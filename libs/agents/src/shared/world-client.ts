import { httpError, networkError, type Vendor, VendorError, vendorError } from '@world/llm';
import { randomUUID } from 'node:crypto';
import type { Message } from './context-window';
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

interface Completion {
  choices?: { message?: { content?: string } }[];
  world?: { commands: { status: string }[] };
}

/** `sydney` and `exo query` read their memory from the request, so each one carries the latest messages. */
const REMEMBERED_MESSAGES = 100;

/** One agent's conversation with the OS. */
export class WorldClient {
  private readonly endpoint: string;
  private readonly vendor: Vendor;

  constructor(
    private readonly address: WorldAddress,
    private readonly agent?: string,
    private history: readonly Message[] = [],
  ) {
    this.endpoint = `${address.url.replace(/\/+$/, '').replace(/\/v1$/, '')}/v1/chat/completions`;
    this.vendor = {
      name: `The gateway at ${new URL(this.endpoint).origin}`,
      settings: { apiKey: 'WORLD_INTERFACE_KEY', baseUrl: 'WORLD_URL' },
      secrets: [address.key],
    };
  }

  /** `bare` asks for the command's own output, with no frame. Throws a `VendorError` if there is no screen. */
  async run(command: string, signal?: AbortSignal, { bare = false } = {}): Promise<Screen> {
    const messages: Message[] = [
      ...this.history.slice(-REMEMBERED_MESSAGES),
      { role: 'user', content: command },
    ];
    const request: RequestInit = {
      method: 'POST',
      headers: {
        Authorization: `Bearer ${this.address.key}`,
        'Content-Type': 'application/json',
        // Every retry carries the same key, so the command runs at most once.
        'Idempotency-Key': randomUUID(),
        ...(bare && { 'X-World-Frame': 'none' }),
      },
      // Unlike a header, `user` can hold any name, such as an emoji.
      body: JSON.stringify({ model: 'world-interface', user: this.agent, messages }),
      signal,
    };
    const screen = await retrying(() => this.send(request), signal);
    this.history = [...messages, { role: 'assistant', content: screen.text }];
    return screen;
  }

  private async send(request: RequestInit): Promise<Screen> {
    const { response, body } = await this.exchange(request);
    const { choices, world } = parse(body);
    const text = choices?.[0]?.message?.content;
    if (world && text !== undefined) {
      return { text, ok: world.commands.length > 0 && world.commands.every(({ status }) => status === 'ok') };
    }
    if (response.ok) throw vendorError(this.vendor, 'malformed');
    const { status, headers } = response;
    const failure = httpError(this.vendor, { status, body, headers: Object.fromEntries(headers) });
    // These find fault with the command, which is for the agent to mend.
    if (status === 400 || status === 413) return { text: failure.message, ok: false };
    throw failure;
  }

  private async exchange(request: RequestInit): Promise<{ response: Response; body: string }> {
    try {
      const response = await fetch(this.endpoint, request);
      return { response, body: await response.text() };
    } catch (error) {
      request.signal?.throwIfAborted();
      const failure = networkError(this.vendor, (error as Error).cause ?? error);
      if (failure.fault !== 'unreachable' || this.history.length > 0) throw failure;
      // A gateway that has answered before may be restarting. One that never has is not worth waiting for.
      throw new VendorError('request', `${failure.message} Or start one with: world serve`);
    }
  }
}

function parse(body: string): Completion {
  try {
    return (JSON.parse(body) as Completion | null) ?? {};
  } catch {
    return {};
  }
}
