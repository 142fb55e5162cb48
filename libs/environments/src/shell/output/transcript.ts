import { PAGE_CHARACTERS } from '@world/sdk';
import type { StreamName } from '../sandbox';
import { OutputStream, type Remainder } from './output-stream';
import { printable } from './text';

const HEAD_CHARACTERS = PAGE_CHARACTERS / 2;
/** Leaves room for the notes and the exit code. */
const ALL_CHARACTERS = PAGE_CHARACTERS - 500;
const READ_ON =
  "To read it all, end the command with > out.txt 2>&1, then use grep or sed -n '1,100p' on that file";
const READ_BINARY = 'Send it to a file, or through od -c';

export interface Screen {
  /** What the command printed. */
  output(text: string): void;
  /** A stream's name or a line break, among what it printed. */
  layout(text: string): void;
  /** A line of our own about it. */
  note(text: string): void;
}

/** Fits any amount of output on one screen: the head as it comes, then a count of what is left out, and the tail. */
export class Transcript {
  private readonly streams = { stdout: new OutputStream(), stderr: new OutputStream() };
  private current: StreamName = 'stdout';
  private shown = 0;
  private isHeadFull = false;
  private isLineOpen = false;

  constructor(private readonly screen: Screen) {}

  add(name: StreamName, bytes: Buffer): void {
    const { text, isCut } = this.streams[name].add(bytes, this.isHeadFull ? 0 : HEAD_CHARACTERS - this.shown);
    this.isHeadFull ||= isCut;
    this.show(name, text);
  }

  end(): void {
    const { stdout, stderr } = this.streams;
    const room = ALL_CHARACTERS - this.shown;
    // Each stream has its own tail, so that a flood on one cannot push out the other's last words.
    const errors = stderr.end(Math.max(Math.floor(room / 2), room - stdout.size));
    this.showRemainder('stdout', stdout.end(room - errors.tail.length));
    this.showRemainder('stderr', errors);
    this.closeLine();
  }

  private showRemainder(name: StreamName, { tail, skipped, isBinary }: Remainder): void {
    if (skipped.bytes > 0) {
      this.closeLine();
      this.screen.note(
        isBinary
          ? `${skipped.bytes} bytes of binary ${name} not shown. ${READ_BINARY}.`
          : `${skipped.lines} lines (${skipped.bytes} bytes) of ${name} omitted. ${READ_ON}.`,
      );
    }
    this.show(name, tail);
  }

  private show(name: StreamName, raw: string): void {
    const text = printable(raw);
    if (!text) return;
    const label = name === this.current ? '' : `${this.isLineOpen ? '\n' : ''}[${name}]\n`;
    if (label) this.screen.layout(label);
    this.screen.output(text);
    this.current = name;
    this.shown += label.length + text.length;
    this.isLineOpen = !text.endsWith('\n');
  }

  private closeLine(): void {
    if (this.isLineOpen) this.screen.layout('\n');
    this.isLineOpen = false;
  }
}
