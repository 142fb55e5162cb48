import type { EventStream } from '../http/event-stream';
import type { Answer } from '../turn/answer';
import { COMPLETED, failed, type ModelResponse, partOf } from './model-response';

const summaryOf = (text: string) => ({ type: 'summary_text', text });

/** Sends a response as events: perhaps a reasoning item, and then the message. */
export class ResponseStream {
  private sent = 0;
  private reasoning = '';
  /** The output items that are done. */
  private readonly items: object[] = [];

  /** Events up to `startingAfter` are counted, but not sent. */
  constructor(
    private readonly response: ModelResponse,
    private readonly events: EventStream,
    private readonly startingAfter = -1,
  ) {}

  begin(): void {
    const response = this.response.outline({ status: 'in_progress' });
    this.send('response.created', { response });
    this.send('response.in_progress', { response });
  }

  /** Only before the message has begun. */
  reason(delta: string): void {
    const place = this.summaryPlace;
    if (!this.reasoning) {
      const item = { type: 'reasoning', id: place.item_id, summary: [] };
      this.send('response.output_item.added', { output_index: 0, item });
      this.send('response.reasoning_summary_part.added', { ...place, part: summaryOf('') });
    }
    this.reasoning += delta;
    this.send('response.reasoning_summary_text.delta', { ...place, delta });
  }

  beginMessage(): void {
    if (this.reasoning) this.endReasoning();
    this.send('response.output_item.added', {
      output_index: this.items.length,
      item: this.response.message(),
    });
    this.send('response.content_part.added', { ...this.textPlace, part: partOf('') });
  }

  text(delta: string): void {
    this.send('response.output_text.delta', { ...this.textPlace, delta, logprobs: [] });
  }

  end(answer: Answer, state = COMPLETED): void {
    const { text } = answer;
    this.send('response.output_text.done', { ...this.textPlace, text, logprobs: [] });
    this.send('response.content_part.done', { ...this.textPlace, part: partOf(text) });
    this.endItem(this.response.message(text));
    // No other event ends a stream, so `incomplete` also stands for a run that is cancelled or goes on.
    const ending = state.status === 'completed' || state.status === 'failed' ? state.status : 'incomplete';
    this.send(`response.${ending}`, { response: this.response.whole(answer, state, this.items) });
  }

  fail(message: string): void {
    this.send('response.failed', { response: this.response.outline(failed(message)) });
  }

  private get summaryPlace() {
    return { item_id: this.response.reasoningId, output_index: 0, summary_index: 0 };
  }

  private get textPlace() {
    return { item_id: this.response.messageId, output_index: this.items.length, content_index: 0 };
  }

  private endReasoning(): void {
    const [place, part] = [this.summaryPlace, summaryOf(this.reasoning)];
    this.send('response.reasoning_summary_text.done', { ...place, text: part.text });
    this.send('response.reasoning_summary_part.done', { ...place, part });
    this.endItem({ type: 'reasoning', id: place.item_id, summary: [part] });
  }

  private endItem(item: object): void {
    this.send('response.output_item.done', { output_index: this.items.length, item });
    this.items.push(item);
  }

  private send(type: string, fields: object): void {
    const number = this.sent++;
    if (number > this.startingAfter) this.events.send({ type, ...fields, sequence_number: number }, type);
  }
}
