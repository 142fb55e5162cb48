import type { OutputChunk } from '@world/jobs';
import type { Passage } from '@world/sdk';
import { head, slicePassages, textOf } from '../support/text';
import { SCREEN_CHARACTERS } from './pages';
import type { Screen } from './screen';

const CUT = '[The output above was cut off: its worker stopped. What follows starts over.]';

/** Puts a job's live output on the screen, and completes it from the outcome whatever was missed on the way. */
export class OutputRelay {
  private shown = '';
  private early?: OutputChunk[] = [];
  private closed = false;

  constructor(private readonly screen: Screen) {}

  /** Output that arrived before the screen was ready for it is written now. */
  begin(): void {
    const early = this.early ?? [];
    this.early = undefined;
    for (const chunk of early) this.push(chunk);
  }

  readonly push = (chunk: OutputChunk): void => {
    if (this.closed) return;
    if (this.early) return void this.early.push(chunk);
    if (chunk.offset === 0 && this.shown) this.startOver();
    // After a gap nothing more fits, and the outcome brings the rest.
    if (chunk.offset !== this.shown.length) return;
    const text = head(chunk.text, SCREEN_CHARACTERS - this.shown.length);
    if (text) this.screen.write({ text, outside: chunk.outside });
    this.shown += text;
  };

  finish(firstPage: readonly Passage[]): void {
    this.closed = true;
    if (this.shown && !textOf(firstPage).startsWith(this.shown)) this.startOver();
    for (const passage of slicePassages(firstPage, this.shown.length)) this.screen.write(passage);
  }

  /** The job goes on, but nobody is watching any more. */
  abandon(): void {
    this.closed = true;
    this.screen.newBlock();
  }

  private startOver(): void {
    this.screen.newBlock();
    this.screen.write({ text: CUT });
    this.screen.newBlock();
    this.shown = '';
  }
}
