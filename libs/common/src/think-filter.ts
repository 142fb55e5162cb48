const OPEN = '<think>';
const CLOSE = '</think>';

/**
 * Drops the `<think>` blocks that some models put before their answer, however the text is split into pieces.
 * Once the answer has begun such a tag is part of it, as when it explains one.
 */
export class ThinkFilter {
  private state: 'before' | 'thinking' | 'answering' = 'before';
  private held = '';

  /** Gives what can now be shown. */
  push(piece: string): string {
    if (this.state === 'answering') return piece;
    this.held += piece;
    for (;;) {
      if (this.state === 'thinking' && !this.skipThought()) return '';
      this.held = this.held.trimStart();
      if (!this.held.startsWith(OPEN)) break;
      this.state = 'thinking';
    }
    if (OPEN.startsWith(this.held)) return '';
    this.state = 'answering';
    return this.held;
  }

  /** Gives what was held back because it might have become a tag. */
  end(): string {
    return this.state === 'before' ? this.held : '';
  }

  private skipThought(): boolean {
    const end = this.held.indexOf(CLOSE);
    this.held = this.held.slice(end < 0 ? -CLOSE.length : end + CLOSE.length);
    if (end >= 0) this.state = 'before';
    return end >= 0;
  }
}
