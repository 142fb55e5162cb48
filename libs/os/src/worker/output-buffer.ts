import { head, type RedactingStream, type Redactor } from '@world/common';
import type { OutputChunk } from '@world/jobs';
import type { Output, Passage } from '@world/sdk';
import { passagesOf } from '../screen';

export const MAX_OUTPUT_CHARACTERS = 120_000;

type Marks = Omit<Passage, 'text'>;

const areAlike = (a: Marks, b: Marks) => a.outside === b.outside && a.aside === b.aside;

/** Collects a command's output, within a bound and without secrets, passing it on as it comes. */
export class OutputBuffer {
  isEmpty = true;
  overflowed = false;
  readonly passages: Passage[] = [];
  private readonly redacting?: RedactingStream;
  private marks: Marks = {};
  private length = 0;
  private ended = false;

  constructor(
    private readonly redactor?: Redactor,
    private emit?: (chunk: OutputChunk) => void,
    private readonly maxCharacters = MAX_OUTPUT_CHARACTERS,
  ) {
    this.redacting = redactor?.stream({ isLive: emit !== undefined });
  }

  write(output: Output | undefined): void {
    for (const marks of passagesOf(output)) {
      const { text } = marks;
      if (!text || this.ended || this.overflowed) continue;
      this.isEmpty = false;
      marks.outside &&= this.redactor?.hide(marks.outside) ?? marks.outside;
      if (!areAlike(marks, this.marks)) this.changeTo(marks);
      // No more is looked through than could be kept, with room for a secret that lies across the bound.
      this.append(this.redacting?.push(head(text, this.maxCharacters + MAX_OUTPUT_CHARACTERS)) ?? text);
    }
  }

  /** Adds the last of it. That is not passed on, since it travels with the outcome. */
  end(last?: Output): Passage[] {
    this.emit = undefined;
    this.write(last);
    this.append(this.redacting?.flush());
    this.ended = true;
    return this.passages;
  }

  /** Outside text begins and ends at a line break, which is no part of the content where it only sets an aside off. */
  private changeTo(marks: Marks): void {
    this.append(this.redacting?.flush());
    if (marks.outside !== this.marks.outside && this.passages.at(-1)?.text.endsWith('\n') === false) {
      this.append('\n', { outside: this.marks.outside, aside: marks.aside ?? this.marks.aside });
    }
    this.marks = marks;
  }

  private append(whole = '', marks = this.marks): void {
    if (this.overflowed) return;
    const text = head(whole, this.maxCharacters - this.length);
    this.overflowed = text.length < whole.length;
    if (!text) return;

    const { outside, aside } = marks;
    this.emit?.({ text, outside, aside, offset: this.length });
    this.length += text.length;
    const last = this.passages.at(-1);
    if (last && areAlike(last, marks)) last.text += text;
    else this.passages.push({ text, outside, aside });
  }
}
