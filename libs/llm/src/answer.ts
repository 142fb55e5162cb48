import { type Vendor, VendorError, vendorError } from '@world/http';
import type { ChatReply, ChatRequest, Source, TokenCounts, ToolCall } from './chat-model';
import type { TurnRecorder } from './original-turn';
import type { AnswerText } from './reasoning/answer-text';
import { reportedError } from './reported-error';
import { estimateTokens, isCount, promptOf } from './token-counts';

/** A reply while it is being read, from one document or from a stream of events. */
export class Answer {
  /** Why the model stopped. Unset until the vendor says so, which is how a cut stream is told. */
  ending?: 'complete' | 'truncated' | 'refused';
  refusal = '';
  inputTokens = 0;
  outputTokens = 0;
  /** By the vendor's index or id, since a streamed call arrives in pieces. */
  readonly toolCalls = new Map<number | string, ToolCall>();
  private readonly sources = new Map<string, Source>();

  constructor(
    private readonly vendor: Vendor,
    readonly text: AnswerText,
    /** Only a request with tools needs one. */
    readonly original?: TurnRecorder,
  ) {}

  addText(piece: string | null | undefined): void {
    if (!piece) return;
    if (typeof piece !== 'string') throw vendorError(this.vendor, 'malformed');
    this.text.add(piece);
  }

  /** Adds the end of the whole text, if the pieces so far have left it out. */
  completeText(whole: string): void {
    const { received } = this.text;
    if (whole.startsWith(received)) this.addText(whole.slice(received.length));
  }

  addSource({ id, url, title }: Partial<Source>): void {
    const number = Number(id ?? NaN);
    const key = `${number} ${url}`;
    if (!url || this.sources.has(key)) return;
    this.sources.set(key, { ...(Number.isInteger(number) && { id: number }), url, title: title || url });
  }

  /** Throws an error that the vendor reported inside a successful response. */
  fail(error: unknown): never {
    throw reportedError(this.vendor, error);
  }

  get hasBegun(): boolean {
    return this.inputTokens > 0 || this.text.received !== '' || this.toolCalls.size > 0;
  }

  /** What the host reported, and an estimate for what it did not. `cap` is the one that was sent. */
  usage(request: ChatRequest, cap?: number): TokenCounts {
    const calls = [...this.toolCalls.values()].map((call) => call.name + call.arguments);
    const written = Math.min(
      estimateTokens(this.text.received + this.refusal + calls.join('')),
      cap ?? Infinity,
    );
    const estimate = this.ending === 'truncated' ? (cap ?? written) : written;
    // Until the end, a stream's count of its output is only a beginning.
    const isFinal = isCount(this.outputTokens) && (this.ending || this.outputTokens > estimate);
    return {
      inputTokens: isCount(this.inputTokens) ? this.inputTokens : estimateTokens(promptOf(request)),
      outputTokens: isFinal ? this.outputTokens : estimate,
    };
  }

  finish(): ChatReply {
    const text = this.text.end(this.ending === 'complete');
    if (!this.ending) throw vendorError(this.vendor, 'cut');
    if (this.ending === 'refused' || this.refusal) {
      throw vendorError(this.vendor, 'refusal', { said: this.refusal });
    }
    const truncated = this.ending === 'truncated';
    if (!text && this.toolCalls.size === 0) {
      const { message } = vendorError(this.vendor, 'empty');
      throw new VendorError(
        'empty',
        truncated ? `${message} It spent its token limit on reasoning.` : message,
      );
    }
    return {
      text,
      toolCalls: [...this.toolCalls.values()].map((call) => ({ ...call, arguments: call.arguments || '{}' })),
      ...(this.toolCalls.size > 0 && { original: this.original?.turn }),
      sources: [...this.sources.values()],
      tokens: this.inputTokens + this.outputTokens,
      truncated,
    };
  }
}
