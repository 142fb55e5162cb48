import { PAGE_CHARACTERS } from '@world/sdk';
import type { StreamName } from '../sandbox';
import { BinaryFilter, type Piece } from './binary-filter';
import { OutputStream, type Remainder } from './output-stream';
import { RedrawnLines } from './redrawn-lines';
import { fromByteString, printable, type ByteString } from './text';

const STREAMS = ['stdout', 'stderr'] as const;
const HEAD_CHARACTERS = PAGE_CHARACTERS / 2;
/** Leaves room for the notes and the exit code. */
const ALL_CHARACTERS = PAGE_CHARACTERS - 600;
/** How long an open line waits to be redrawn before it is shown as it is, as a prompt must be. */
const OPEN_LINE_MS = 200;
const READ_ON = 'To read it all, end the command with > out.txt 2>&1, then use file read out.txt, or grep';
const READ_BINARY = 'Send it to a file, or through od -c';

interface Screen {
  /** What the command printed. */
  output(text: string): void;
  /** A stream's name or a line break, among what it printed. */
  layout(text: string): void;
  /** A line of our own about it. */
  note(text: string): void;
}

/** The stages that a stream's bytes pass, in their order. Each holds only plain values, so it can be copied. */
const createStages = () => ({
  filter: new BinaryFilter(),
  lines: new RedrawnLines(),
  text: new OutputStream(),
});

/** Fits any amount of output on one screen: the head as it comes, then a count of what is left out, and the tail. */
export class Transcript {
  private readonly streams = { stdout: createStages(), stderr: createStages() };
  /** Bytes that no note has told of yet. */
  private readonly binary = { stdout: 0, stderr: 0 };
  private current: StreamName = 'stdout';
  private shown = 0;
  private isHeadFull = false;
  private isLineOpen = false;
  private timer?: NodeJS.Timeout;

  constructor(private readonly screen: Screen) {}

  add(name: StreamName, bytes: Buffer): void {
    const { filter, lines } = this.streams[name];
    if (bytes.length === 0) return;
    this.release(name === 'stdout' ? 'stderr' : 'stdout');
    for (const piece of filter.add(bytes)) this.addPiece(name, piece);
    if (lines.isHolding) this.timer ??= setTimeout(() => this.releaseAll(), OPEN_LINE_MS).unref();
    else this.stopTimer();
  }

  end(): void {
    this.stopTimer();
    for (const name of STREAMS) {
      this.addPiece(name, this.streams[name].filter.end());
      this.addText(name, this.streams[name].lines.end());
    }
    const { stdout, stderr } = this.streams;
    const room = ALL_CHARACTERS - this.shown;
    // Each stream has its own tail, so that a flood on one cannot push out the other's last words.
    const errors = stderr.text.end(Math.max(Math.floor(room / 2), room - stdout.text.size));
    this.showRemainder('stdout', stdout.text.end(room - errors.tail.length));
    this.showRemainder('stderr', errors);
    this.closeLine();
  }

  /** What `end` would add if the command ended now, with each note in brackets. It changes nothing. */
  rest(): string {
    let rest = '';
    const append = (text: string) => void (rest += text);
    const screen: Screen = { output: append, layout: append, note: (text) => append(`[${text}]\n`) };
    const copy = new Transcript(screen);
    Object.assign(copy, {
      ...this,
      screen,
      streams: createCopies(this.streams),
      binary: { ...this.binary },
      timer: undefined,
    });
    copy.end();
    return rest;
  }

  private addPiece(name: StreamName, piece: Piece): void {
    if (!piece) return;
    const { lines } = this.streams[name];
    this.addText(name, typeof piece === 'string' ? lines.add(piece) : lines.end());
    if (typeof piece === 'number') this.binary[name] += piece;
  }

  private addText(name: StreamName, bytes: ByteString): void {
    if (!bytes) return;
    this.isHeadFull ||= this.shown >= HEAD_CHARACTERS;
    if (!this.isHeadFull) this.noteBinary(name);
    const room = this.isHeadFull ? 0 : HEAD_CHARACTERS - this.shown;
    const { text, isCut } = this.streams[name].text.add(fromByteString(bytes), room);
    this.isHeadFull ||= isCut;
    this.show(name, text);
  }

  private release(name: StreamName): void {
    this.addText(name, this.streams[name].lines.release());
  }

  private releaseAll(): void {
    this.stopTimer();
    for (const name of STREAMS) this.release(name);
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private showRemainder(name: StreamName, { tail, skipped }: Remainder): void {
    this.noteBinary(name);
    if (skipped.bytes > 0) {
      this.note(`${skipped.lines} lines (${skipped.bytes} bytes) of ${name} omitted. ${READ_ON}.`);
    }
    this.show(name, tail);
  }

  private noteBinary(name: StreamName): void {
    if (this.binary[name] > 0) {
      this.note(`${this.binary[name]} bytes of binary ${name} not shown. ${READ_BINARY}.`);
    }
    this.binary[name] = 0;
  }

  private note(text: string): void {
    this.closeLine();
    this.screen.note(text);
    this.shown += text.length;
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

function createCopies(streams: Transcript['streams']): Transcript['streams'] {
  const copies = { stdout: createStages(), stderr: createStages() };
  for (const name of STREAMS) {
    for (const stage of ['filter', 'lines', 'text'] as const) {
      Object.assign(copies[name][stage], streams[name][stage]);
    }
  }
  return copies;
}
