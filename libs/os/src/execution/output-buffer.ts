import type { OutputChunk } from '@world/jobs';
import type { Output, Passage } from '@world/sdk';
import { type Replacements, StreamReplacer } from '../support/stream-replacer';
import { head, passagesOf } from '../support/text';

const MAX_OUTPUT_CHARACTERS = 120_000;
/** About as long as a vendor's public prefix. */
const HARMLESS_START_OF_A_KEY = 5;

/** Collects a command's output, within a bound and without secrets, passing it on as it comes. */
export class OutputBuffer {
  private readonly passages: Passage[] = [];
  private readonly redactor?: StreamReplacer;
  private source?: string;
  private length = 0;
  private overflowed = false;
  private ended = false;

  constructor(
    secrets: Replacements | undefined,
    private emit?: (chunk: OutputChunk) => void,
  ) {
    this.redactor = secrets && new StreamReplacer(secrets, HARMLESS_START_OF_A_KEY);
  }

  get isEmpty(): boolean {
    return this.length === 0;
  }

  write(output: Output | undefined): void {
    if (this.ended) return;
    for (const { text, outside } of passagesOf(output)) {
      if (!text) continue;
      if (outside !== this.source) this.breakLine();
      this.source = outside;
      this.append(this.redactor?.push(text) ?? text);
    }
  }

  /** Adds the last of it. That is not passed on, since it travels with the outcome. */
  end(last: Output | undefined, { onNewLine = false } = {}): Passage[] {
    this.emit = undefined;
    if (onNewLine) this.breakLine();
    this.write(last);
    this.append(this.redactor?.flush() ?? '');
    this.ended = true;
    if (this.overflowed) {
      this.passages.push({ text: `\n[Output past ${MAX_OUTPUT_CHARACTERS} characters was dropped.]` });
    }
    return this.passages;
  }

  private breakLine(): void {
    this.append(this.redactor?.flush() ?? '');
    if (this.passages.at(-1)?.text.endsWith('\n') === false) this.append('\n');
  }

  private append(whole: string): void {
    if (this.overflowed) return;
    const text = head(whole, MAX_OUTPUT_CHARACTERS - this.length);
    this.overflowed = text.length < whole.length;
    if (!text) return;

    const passage = this.source ? { text, outside: this.source } : { text };
    this.emit?.({ ...passage, offset: this.length });
    this.length += text.length;
    const last = this.passages.at(-1);
    if (last && last.outside === this.source) last.text += text;
    else this.passages.push(passage);
  }
}
