import { shorten } from '@world/common';
import { randomBytes } from 'node:crypto';
import { itemIdOf } from '../agent/task-messages';
import type { Answer } from '../turn/answer';

/** What a response says of itself and its request from the start. */
export interface ResponseHead {
  model: string;
  /** Set for a response that is stored. */
  id?: string;
  createdAt?: number;
  instructions?: string | null;
  previous?: string | null;
  background?: boolean;
}

/** The fields that say how far a response has come. */
export interface ResponseState {
  status: 'queued' | 'in_progress' | 'completed' | 'incomplete' | 'failed' | 'cancelled';
  error?: { code: 'server_error'; message: string };
  incomplete_details?: { reason: 'max_output_tokens' };
  completed_at?: number;
}

const LONGEST_ECHO = 100_000;

/**
 * A field of the request that the reply repeats, three times in a stream. It is copied, since a slice of a string
 * keeps the whole string in memory.
 */
const echoOf = (text?: string | null) =>
  typeof text === 'string' ? structuredClone(shorten(text, LONGEST_ECHO)) : null;

export const COMPLETED: ResponseState = { status: 'completed' };
export const failed = (message: string): ResponseState => ({
  status: 'failed',
  error: { code: 'server_error', message },
});
export const secondsOf = (ms: number) => Math.floor(ms / 1000);
export const partOf = (text: string) => ({ type: 'output_text', text, annotations: [], logprobs: [] });

/** One reply in the Responses API's shapes. */
export class ModelResponse {
  readonly messageId: string;
  readonly reasoningId: string;
  private readonly head: object;

  constructor({ model, id, createdAt = Date.now(), instructions, previous, background }: ResponseHead) {
    const seed = id ?? randomBytes(16).toString('hex');
    this.messageId = itemIdOf('msg', seed);
    this.reasoningId = itemIdOf('rs', seed);
    this.head = {
      id: id ?? `resp_${seed}`,
      object: 'response',
      created_at: secondsOf(createdAt),
      model,
      instructions: echoOf(instructions),
      previous_response_id: echoOf(previous),
      background,
      store: id !== undefined,
    };
  }

  whole({ text, tokens, world }: Answer, state = COMPLETED, output = [this.message(text)]): object {
    return { ...this.outline(state), output, usage: usageOf(tokens), world };
  }

  outline(state: ResponseState): object {
    return {
      ...this.head,
      error: null,
      incomplete_details: null,
      ...state,
      output: [],
      tools: [],
      tool_choice: 'none',
      parallel_tool_calls: false,
      metadata: {},
      temperature: null,
      top_p: null,
    };
  }

  /** The message item. With no text, it is still in progress. */
  message(text?: string): object {
    const [status, content] = text === undefined ? ['in_progress', []] : ['completed', [partOf(text)]];
    return { type: 'message', id: this.messageId, role: 'assistant', status, content };
  }
}

function usageOf({ input, output }: Answer['tokens']): object {
  return {
    input_tokens: input,
    input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: input + output,
  };
}
