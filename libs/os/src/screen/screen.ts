import type { Passage } from '@world/sdk';
import { Defuser } from './defuse';

/**
 * Lays a reply out, block by block, as it is produced. The text does not depend on how the output was cut into
 * pieces, so a stream and a plain reply are the same. Without a frame, only commands' own output is written.
 */
export class Screen {
  private text = '';
  private unsent = '';
  private source?: string;
  private defuser?: Defuser;
  private atLineStart = true;
  private blockPending = false;

  constructor(
    readonly framed: boolean,
    private readonly onText?: (text: string) => void,
  ) {}

  /** What is written next begins after an empty line. */
  newBlock(): void {
    this.leaveOutside();
    this.blockPending = this.text !== '';
  }

  /** Ends the frame's line, so that output can begin right below it. */
  newLine(): void {
    if (this.framed) this.emit('\n');
  }

  /** A line of the OS's own, which is part of the frame. */
  frameLine(line: string): void {
    if (!this.framed) return;
    this.leaveOutside();
    this.emit(this.atLineStart || this.blockPending ? line : `\n${line}`);
  }

  /** A block of text that stays when there is no frame. */
  say(text: string): void {
    this.newBlock();
    this.write({ text });
  }

  write({ text, outside }: Passage): void {
    if (!this.framed) return this.emit(text);
    if (outside !== this.source) {
      const wasOutside = this.leaveOutside();
      if (outside) this.enterOutside(outside);
      else if (wasOutside) this.emit('\n');
    }
    this.emit(this.defuser?.push(text) ?? text);
  }

  end(): string {
    this.leaveOutside();
    this.send();
    return this.text;
  }

  private enterOutside(source: string): void {
    this.frameLine(`<outside source="${source.replace(/["<>\p{Cc}]/gu, '')}">`);
    this.source = source;
    this.defuser = new Defuser();
    this.emit(this.defuser.push('\n'));
  }

  private leaveOutside(): boolean {
    if (!this.defuser) return false;
    this.emit(this.defuser.end());
    this.emit(this.atLineStart ? '</outside>' : '\n</outside>');
    this.source = this.defuser = undefined;
    return true;
  }

  private emit(piece: string): void {
    if (!piece) return;
    const text = this.blockPending ? (this.atLineStart ? '\n' : '\n\n') + piece : piece;
    this.blockPending = false;
    this.atLineStart = text.endsWith('\n');
    this.text += text;
    if (!this.onText) return;
    // What is written in one go leaves as one piece.
    if (!this.unsent) queueMicrotask(() => this.send());
    this.unsent += text;
  }

  private send(): void {
    if (this.unsent) this.onText?.(this.unsent);
    this.unsent = '';
  }
}

/** Passages as a screen shows them, with their outside text marked. */
export function framed(passages: readonly Passage[]): string {
  const screen = new Screen(true);
  for (const passage of passages) screen.write(passage);
  return screen.end().trimEnd();
}
