import type { Message } from '@world/client';
import { VendorError } from '@world/http';
import type { ChatModel, ChatReply } from '@world/llm';
import { fitContext, lengthOf } from './context-window';
import { Budget, CHARACTERS_PER_TOKEN, estimateTokens } from './limits';
import { retrying } from './retry';
import { modelOf, type RunOptions } from './run-options';

const DEFAULT_CONTEXT_TOKENS = 24_000;
const OVERFLOW = /context[ _](length|window|size)|too long|request too large|too many tokens/i;

export type Answer = Pick<ChatReply, 'text' | 'truncated'>;

/** A model for a long run: it keeps to the budget, waits out passing failures, and never outgrows its context. */
export class AgentModel {
  readonly budget: Budget;
  /** It shrinks when the model refuses as much. */
  contextTokens: number;
  private readonly model: Pick<ChatModel, 'complete'>;

  /** `trim` shortens an old user message. */
  constructor(
    options: RunOptions,
    private readonly system: string,
    private readonly trim?: (content: string) => string,
  ) {
    this.budget = new Budget(options);
    this.model = modelOf(options);
    this.contextTokens = options.contextTokens ?? DEFAULT_CONTEXT_TOKENS;
  }

  async answer(history: readonly Message[]): Promise<Answer> {
    for (;;) {
      const messages = fitContext(history, this.contextTokens, this.trim);
      try {
        return await this.complete(messages);
      } catch (error) {
        if (!(error instanceof VendorError)) throw error;
        if (error.fault === 'empty') return { text: '', truncated: false };
        const isOverflow = error.fault === 'request' && OVERFLOW.test(error.message);
        if (!isOverflow || !this.shrinkBelow(messages)) throw error;
      }
    }
  }

  private async complete(history: Message[]): Promise<Answer> {
    const { model, budget, system } = this;
    const messages = [{ role: 'system' as const, content: system }, ...history];
    const reply = await budget.spendTokens((signal) =>
      retrying(() => model.complete({ messages, signal }), signal),
    );
    budget.tokens += reply.tokens || estimateTokens(messages, reply.text);
    return reply;
  }

  /** Halves the context after the model refused these messages. False if they cannot get shorter. */
  private shrinkBelow(refused: Message[]): boolean {
    this.contextTokens = lengthOf(refused) / CHARACTERS_PER_TOKEN / 2;
    return lengthOf(fitContext(refused, this.contextTokens, this.trim)) < lengthOf(refused);
  }
}
