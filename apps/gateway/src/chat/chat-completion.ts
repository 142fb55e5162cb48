import { randomUUID } from 'node:crypto';
import type { Answer } from '../turn/answer';

/** One reply in Chat Completions' shapes, whole or as chunks. */
export class ChatCompletion {
  private readonly id = `chatcmpl-${randomUUID()}`;
  private readonly created = Math.floor(Date.now() / 1000);

  constructor(
    private readonly model: string,
    private readonly streamsUsage: boolean,
  ) {}

  whole({ text, tokens, world }: Answer): object {
    const message = { role: 'assistant', content: text, refusal: null };
    return {
      id: this.id,
      object: 'chat.completion',
      created: this.created,
      model: this.model,
      choices: [{ index: 0, message, logprobs: null, finish_reason: 'stop' }],
      usage: usageOf(tokens),
      world,
    };
  }

  firstChunk(): object {
    return this.chunk([{ index: 0, delta: { role: 'assistant', content: '' }, finish_reason: null }]);
  }

  textChunk(content: string): object {
    return this.chunk([{ index: 0, delta: { content }, finish_reason: null }]);
  }

  /** OpenAI has no field for this. Chat clients know this one from other hosts, and others ignore it. */
  reasoningChunk(text: string): object {
    return this.chunk([{ index: 0, delta: { reasoning_content: text }, finish_reason: null }]);
  }

  lastChunks({ tokens, world }: Answer): (object | '[DONE]')[] {
    const finish = this.chunk([{ index: 0, delta: {}, finish_reason: 'stop' }], world);
    return [finish, ...(this.streamsUsage ? [{ ...this.chunk([]), usage: usageOf(tokens) }] : []), '[DONE]'];
  }

  private chunk(choices: object[], world?: object): object {
    const usage = this.streamsUsage ? null : undefined;
    return {
      id: this.id,
      object: 'chat.completion.chunk',
      created: this.created,
      model: this.model,
      choices,
      usage,
      world,
    };
  }
}

function usageOf({ input, output }: Answer['tokens']): object {
  return { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
}
