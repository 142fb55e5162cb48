/* eslint-disable no-control-regex */
import { isCrOnlyText } from './cr-only-text';
import type { ByteString } from './text';

/** What moves the cursor back, or erases: a carriage return that is not part of CRLF, a backspace or an ANSI code. */
const REDRAW = /\r(?!\n)|\x08|\x1b\[\d*[DGK]/;
const TOKEN = /\x1b\[([0-?]*)[ -/]*([@-~])|[\r\x08]|\x1b?[^\r\x08\x1b]*/g;
const UNFINISHED_CODE = /\x1b(?:\[[0-?]{0,32})?$/;
const CHARACTER = /[\xc0-\xff][\x80-\xbf]{0,3}|[^]/g;
/** No terminal is this wide, so a longer line is passed on before its end. */
const LONGEST_LINE = 4096;
/** How much of a line with carriage returns is kept, to tell a progress bar from old Mac text. */
const SAMPLE_BYTES = 32 * 1024;

/** Passes on each line when it ends, and of one that is drawn again and again only the last state. */
export class RedrawnLines {
  /** The open line, to the left and to the right of the cursor. */
  private left: ByteString = '';
  private right: ByteString = '';
  /** The cursor has gone back to the start, so whatever is written next replaces the line. */
  private isReturned = false;
  private isRedrawn = false;
  /** The part of the open line that has been passed on. */
  private released: ByteString = '';
  /** The open line as it came, until it is too long to keep. */
  private source?: ByteString = '';
  private isCrOnly = false;
  private unfinishedCode: ByteString = '';

  /** Whether `release` would give anything. */
  get isHolding(): boolean {
    return !this.isRedrawn && this.left !== this.released;
  }

  add(chunk: ByteString): ByteString {
    const all = this.unfinishedCode + chunk;
    this.unfinishedCode = UNFINISHED_CODE.exec(all.slice(-40))?.[0] ?? '';
    const text = all.slice(0, all.length - this.unfinishedCode.length);
    const firstEnd = text.indexOf('\n');
    if (firstEnd < 0) return this.write(text);

    const lastEnd = text.lastIndexOf('\n') + 1;
    const first = this.finish(text.slice(0, firstEnd));
    const whole = text.slice(firstEnd + 1, lastEnd);
    const middle = REDRAW.test(whole)
      ? whole.replace(/([^\n]*)\n/g, (_, line: string) => this.finish(line))
      : whole;
    return first + middle + this.write(text.slice(lastEnd));
  }

  /** Gives the open line so far, such as a prompt, unless it is being redrawn. */
  release(): ByteString {
    return this.isRedrawn ? '' : this.takeState();
  }

  /** Gives the open line, whatever it is. */
  end(): ByteString {
    const rest = this.source && isCrOnlyText(this.source) ? this.takeSource() : this.takeState();
    this.startLine();
    return rest;
  }

  private finish(line: ByteString): ByteString {
    const early = this.write(line);
    const isCrLf = this.isReturned && this.source?.indexOf('\r') === (this.source?.length ?? 0) - 1;
    const rest = this.takeState();
    this.startLine();
    return `${early}${rest}${isCrLf ? '\r\n' : '\n'}`;
  }

  /** Takes part of a line, and gives what cannot wait for its end. */
  private write(text: ByteString): ByteString {
    if (this.isCrOnly) return text.replaceAll('\r', '\n');
    if (this.source !== undefined) this.source += text;
    if (this.source && this.source.length > SAMPLE_BYTES) {
      if (isCrOnlyText(this.source, { isCut: true })) return this.takeSource();
      this.source = undefined;
    }
    this.isRedrawn ||= REDRAW.test(text);
    if (this.isRedrawn) for (const token of text.matchAll(TOKEN)) this.draw(token);
    else this.left += text;
    if (this.left.length + this.right.length <= LONGEST_LINE) return '';

    const state = this.takeState();
    this.left = this.released = this.released.slice(-LONGEST_LINE / 2);
    this.right = '';
    return state;
  }

  private draw([token, parameter, code]: RegExpMatchArray): void {
    if (token === '\r' || (code === 'G' && Number(parameter) <= 1)) this.isReturned = true;
    else if (token === '\b') this.moveLeft(1);
    else if (code === 'D') this.moveLeft(Number(parameter) || 1);
    else if (code === 'K' || code === 'J') this.erase(Number(parameter));
    else if (token && !code) this.put(token);
  }

  private put(text: ByteString): void {
    if (this.isReturned) this.erase(2);
    this.left += text;
    if (this.right) this.right = charactersOf(this.right).slice(charactersOf(text).length).join('');
  }

  private moveLeft(count: number): void {
    // A character has four bytes at most.
    const near = charactersOf(this.left.slice(-4 * count));
    const passed = near.slice(-count).join('');
    this.left = this.left.slice(0, this.left.length - passed.length);
    this.right = passed + this.right;
  }

  /** As the ANSI code counts: 0 is to the right of the cursor, 1 to its left and 2 both. */
  private erase(part: number): void {
    if (part !== 0 || this.isReturned) this.left = '';
    if (part !== 1) this.right = '';
    this.isReturned = false;
  }

  /** What was passed on cannot be taken back, so a state that does not continue it gets a line of its own. */
  private takeState(): ByteString {
    const { released } = this;
    const state = (this.released = this.left + this.right);
    return state.startsWith(released) ? state.slice(released.length) : state && `\n${state}`;
  }

  private takeSource(): ByteString {
    const lines = this.source!.slice(this.released.length).replaceAll('\r', '\n');
    this.startLine();
    this.isCrOnly = true;
    return lines;
  }

  private startLine(): void {
    this.left = this.right = this.released = this.source = '';
    this.isReturned = this.isRedrawn = this.isCrOnly = false;
  }
}

function charactersOf(bytes: ByteString): ByteString[] {
  return bytes.match(CHARACTER) ?? [];
}
