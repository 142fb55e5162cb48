import type { Conversation, TurnResult } from '@world/os';
import { randomUUID } from 'node:crypto';
import { estimateTokens } from '../turn/messages';

/** One reply in Chat Completions' shapes, whole or as chunks. */
export class ChatCompletion {
  private readonly id = `chatcmpl-${randomUUID()}`;
  private readonly created = Math.floor(Date.now() / 1000);

  constructor(
    private readonly model: string,
    private readonly conversation: Conversation,
    private readonly streamsUsage: boolean,
  ) {}

  whole({ screen, commands }: TurnResult): object {
    const message = { role: 'assistant', content: screen, refusal: null };
    return {
      id: this.id,
      object: 'chat.completion',
      created: this.created,
      model: this.model,
      choices: [{ index: 0, message, logprobs: null, finish_reason: 'stop' }],
      usage: this.usage(screen),
      world: { commands },
    };
  }

  firstChunk(): object {
    return this.chunk([{ index: 0, delta: { role: 'assistant', content: '' }, finish_reason: null }]);
  }

  textChunk(content: string): object {
    return this.chunk([{ index: 0, delta: { content }, finish_reason: null }]);
  }

  lastChunks({ screen, commands }: TurnResult): object[] {
    const finish = this.chunk([{ index: 0, delta: {}, finish_reason: 'stop' }], { commands });
    return this.streamsUsage ? [finish, { ...this.chunk([]), usage: this.usage(screen) }] : [finish];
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

  private usage(screen: string): object {
    const { input, output } = estimateTokens(this.conversation, screen);
    return { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  }
}
