import type { Message } from '@world/sdk';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { type Gateway, GatewayError } from './gateway';

export interface Reply {
  screen: string;
  commands: { status: string }[];
}

export interface ChatOptions {
  agent?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  onText?: (text: string) => void;
}

interface Chunk {
  choices?: { delta?: { content?: string } }[];
  world?: Pick<Reply, 'commands'>;
  error?: { message: string };
}

/** Sends a conversation whose last message is a command, and streams the screen. */
export async function chat(
  gateway: Gateway,
  messages: readonly Message[],
  options: ChatOptions,
): Promise<Reply> {
  // The gateway bounds the wait for a command, so this call sets no deadline of its own.
  const { agent, headers, onText, signal = new AbortController().signal } = options;
  const body = { model: 'world-interface', stream: true, user: agent, messages };
  const response = await gateway.fetch('POST', '/v1/chat/completions', { body, headers, signal });
  if (!response.headers.get('content-type')?.includes('event-stream')) throw gateway.stranger(response);

  let screen = '';
  let commands: Reply['commands'] | undefined;
  for await (const { choices, world, error } of chunksOf(response)) {
    if (error) throw new GatewayError(error.message);
    const text = choices?.[0]?.delta?.content ?? '';
    if (text) onText?.(text);
    screen += text;
    commands ??= world?.commands;
  }
  signal.throwIfAborted();
  if (!commands) throw new GatewayError('The reply was cut off. The command may have run: see "jobs list".');
  return { screen, commands };
}

async function* chunksOf({ body }: Response): AsyncGenerator<Chunk> {
  const events = body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  try {
    for await (const { data } of events) if (data !== '[DONE]') yield JSON.parse(data) as Chunk;
  } catch {
    // A broken connection ends the stream like a closed one. The caller notices the missing last chunk.
  }
}

/** 0 if every command went well, 2 if one is pending, and 1 for anything else, also if nothing ran. */
export function exitCodeOf({ commands }: Reply): number {
  const stop = commands.find(({ status }) => status !== 'ok' && status !== 'planned');
  if (stop?.status === 'pending') return 2;
  return stop || commands.length === 0 ? 1 : 0;
}
