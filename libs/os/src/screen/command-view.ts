import { head, HIDDEN, oneLine } from '@world/common';
import type { ParsedCommand } from '@world/interpreter';
import type { OutputChunk, Pending } from '@world/jobs';
import type { Passage } from '@world/sdk';
import { describePending, SCREEN_CHARACTERS } from './pages';
import { slicePassages, textOf } from './passages';
import type { Screen } from './screen';

const CUT = '[The output above was cut off: its worker stopped. What follows starts over.]';
const UNCLOSED = 'A quote, bracket or heredoc was never closed, so the text may be cut off.';

/** One command's part of a screen. */
export class CommandView {
  private shown = '';

  constructor(private readonly screen: Screen) {}

  /** Writes the command's heading, which shows the right form if the command was guessed. `line` gives that form. */
  introduce(
    { typed, corrected, ignored = [], stray, unclosed, unread }: ParsedCommand,
    line: () => string,
    index: number,
    count: number,
  ): void {
    const { screen } = this;
    if (index > 0) screen.newBlock();
    if (corrected) {
      screen.frameLine(`Read ${typed ? `"${oneLine(typed, 80)}"` : 'that'} as: ${oneLine(line(), 200)}`);
    }
    // `typed` is empty for a command that holds a secret, and the words around it may be part of that secret.
    const safe = (words: string) => (typed ? words : HIDDEN);
    const dropped = stray ? [...ignored, safe(stray)] : ignored;
    if (dropped.length > 0) screen.frameLine(`Ignored: ${oneLine(dropped.join(' '), 80)}`);
    if (unclosed) screen.frameLine(UNCLOSED);
    if (unread) screen.frameLine(`Not taken as part of the command: "${oneLine(safe(unread), 60)}"`);
    screen.newBlock();
    if (count === 1) return;
    screen.frameLine(`[${index + 1}/${count}] ${oneLine(line(), 80)}`);
    screen.newLine();
  }

  output(chunk: OutputChunk): void {
    if (chunk.offset === 0 && this.shown) this.startOver();
    // If a chunk is missing, the later ones are skipped. The outcome brings the whole output.
    if (chunk.offset !== this.shown.length) return;
    const text = head(chunk.text, SCREEN_CHARACTERS - this.shown.length);
    if (text) this.screen.write({ text, outside: chunk.outside });
    this.shown += text;
  }

  /** Says that what follows is an earlier job's. */
  replay(kind: 'resend' | 'identical'): void {
    if (kind === 'identical') {
      this.screen.say(
        'You sent exactly this within the last 24 hours, so it was not repeated. The first outcome:',
      );
    } else {
      this.screen.frameLine(
        'Replayed: this request was sent before, so it was not repeated. The first outcome:',
      );
    }
    this.screen.newBlock();
  }

  /** Adds whatever of the outcome's first page the live output has not shown. */
  finish(firstPage: readonly Passage[]): void {
    if (this.shown && !textOf(firstPage).startsWith(this.shown)) this.startOver();
    for (const passage of slicePassages(firstPage, this.shown.length)) this.screen.write(passage);
  }

  /** `readOn` is the command for the next page, if the rest was kept. */
  morePages(count: number, readOn?: string): void {
    this.screen.say(`[Page 1 of ${count}. ${readOn ? `Read on: ${readOn}` : 'The rest could not be kept.'}]`);
  }

  pending(pending: Pending, { willTell }: { willTell: boolean }): void {
    const promise = willTell ? ' A later screen will tell you when it has ended.' : '';
    this.screen.say(describePending(pending) + promise);
  }

  private startOver(): void {
    this.screen.say(CUT);
    this.screen.newBlock();
    this.shown = '';
  }
}
