import { ThinkFilter } from '@world/common';
import { type Vendor, VendorError, vendorError } from '@world/http';
import type { ChatReply, Source, ToolCall } from './chat-model';
import { reportedError } from './reported-error';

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
  private readonly thoughts = new ThinkFilter();
  private received = '';
  private text = '';

  constructor(
    private readonly vendor: Vendor,
    private readonly onText?: (text: string) => void,
  ) {}

  addText(piece: string | null | undefined): void {
    if (!piece) return;
    if (typeof piece !== 'string') throw vendorError(this.vendor, 'malformed');
    this.received += piece;
    this.show(this.thoughts.push(piece));
  }

  /** Adds the end of the whole text, if the pieces so far have left it out. */
  completeText(whole: string): void {
    if (whole.startsWith(this.received)) this.addText(whole.slice(this.received.length));
  }

  addSource({ url, title }: Partial<Source>): void {
    if (url && !this.sources.has(url)) this.sources.set(url, { url, title: title || url });
  }

  /** Throws an error that the vendor reported inside a successful response. */
  fail(error: unknown): never {
    throw reportedError(this.vendor, error);
  }

  finish(): ChatReply {
    if (!this.ending) throw vendorError(this.vendor, 'cut');
    if (this.ending === 'refused' || this.refusal) {
      throw vendorError(this.vendor, 'refusal', { said: this.refusal });
    }
    this.show(this.thoughts.end());
    const truncated = this.ending === 'truncated';
    if (!this.text && this.toolCalls.size === 0) {
      const { message } = vendorError(this.vendor, 'empty');
      throw new VendorError(
        'empty',
        truncated ? `${message} It spent its token limit on reasoning.` : message,
      );
    }
    return {
      text: this.text,
      toolCalls: [...this.toolCalls.values()].map((call) => ({ ...call, arguments: call.arguments || '{}' })),
      sources: [...this.sources.values()],
      tokens: this.inputTokens + this.outputTokens,
      truncated,
    };
  }

  private show(text: string): void {
    if (!text) return;
    this.text += text;
    this.onText?.(text);
  }
}
