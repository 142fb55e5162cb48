import { shorten } from '@world/common';
import type { Conversation, TurnResult } from '@world/os';
import { randomBytes } from 'node:crypto';
import { estimateTokens } from '../turn/messages';
import type { ResponsesRequest } from './responses-request.dto';

export interface ResponseEvent {
  type: string;
  [field: string]: unknown;
}

const LONGEST_ECHO = 100_000;

/** A reply repeats some of its request, a stream three times. Copied, since a part of a string keeps the whole alive. */
const echoOf = (text?: string | null) =>
  typeof text === 'string' ? structuredClone(shorten(text, LONGEST_ECHO)) : null;
const newId = (prefix: string) => `${prefix}_${randomBytes(16).toString('hex')}`;
const partOf = (text: string) => ({ type: 'output_text', text, annotations: [], logprobs: [] });

/** One reply in the Responses API's shapes, whole or as events. */
export class ModelResponse {
  private readonly id = newId('resp');
  private readonly createdAt = Math.floor(Date.now() / 1000);
  /** Where the screen stands: the only part of the only item. */
  private readonly place = { item_id: newId('msg'), output_index: 0, content_index: 0 };

  private readonly echo: object;

  constructor(
    private readonly model: string,
    request: Pick<ResponsesRequest, 'instructions' | 'previous_response_id'>,
    private readonly conversation: Conversation,
  ) {
    this.echo = {
      instructions: echoOf(request.instructions),
      previous_response_id: echoOf(request.previous_response_id),
    };
  }

  whole({ screen, commands }: TurnResult): object {
    const output = [this.item('completed', [partOf(screen)])];
    return { ...this.outline('completed'), output, usage: this.usage(screen), world: { commands } };
  }

  firstEvents(): ResponseEvent[] {
    const response = this.outline('in_progress');
    return [
      { type: 'response.created', response },
      { type: 'response.in_progress', response },
      { type: 'response.output_item.added', output_index: 0, item: this.item('in_progress', []) },
      { type: 'response.content_part.added', ...this.place, part: partOf('') },
    ];
  }

  textEvent(delta: string): ResponseEvent {
    return { type: 'response.output_text.delta', ...this.place, delta, logprobs: [] };
  }

  lastEvents(result: TurnResult): ResponseEvent[] {
    const part = partOf(result.screen);
    return [
      { type: 'response.output_text.done', ...this.place, text: result.screen, logprobs: [] },
      { type: 'response.content_part.done', ...this.place, part },
      { type: 'response.output_item.done', output_index: 0, item: this.item('completed', [part]) },
      { type: 'response.completed', response: this.whole(result) },
    ];
  }

  failureEvent(message: string): ResponseEvent {
    const error = { code: 'server_error', message };
    return { type: 'response.failed', response: { ...this.outline('failed'), error } };
  }

  private outline(status: string): object {
    return {
      id: this.id,
      object: 'response',
      created_at: this.createdAt,
      model: this.model,
      status,
      error: null,
      incomplete_details: null,
      ...this.echo,
      output: [],
      store: false,
      tools: [],
      tool_choice: 'none',
      parallel_tool_calls: false,
      metadata: {},
      temperature: null,
      top_p: null,
    };
  }

  private item(status: string, content: object[]): object {
    return { type: 'message', id: this.place.item_id, role: 'assistant', status, content };
  }

  private usage(screen: string): object {
    const { input, output } = estimateTokens(this.conversation, screen);
    return {
      input_tokens: input,
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + output,
    };
  }
}
