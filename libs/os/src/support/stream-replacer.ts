/** Replaces fixed strings in text that arrives in pieces, also where one is split between pieces. */
export class StreamReplacer {
  /** The end of the text so far, where it may be the start of a match. */
  private start = '';
  /** How much of that has been passed on already. */
  private passed = 0;

  /** A possible start of up to `lead` characters is not held back, or every word would lag behind its last letter. */
  constructor(
    private readonly replacements: Replacements,
    private readonly lead: number,
  ) {}

  push(piece: string): string {
    const text = this.replacements.apply(this.start + piece);
    const from = text.startsWith(this.start.slice(0, this.passed)) ? this.passed : 0;
    const length = this.replacements.lengthOfPossibleStart(text);
    const startsAt = text.length - length;
    const to = Math.max(from, startsAt + Math.min(length, this.lead));
    this.start = text.slice(startsAt);
    this.passed = to - startsAt;
    return text.slice(from, to);
  }

  flush(): string {
    const rest = this.start.slice(this.passed);
    this.start = '';
    this.passed = 0;
    return rest;
  }
}

/** Strings to look for, in any letter case. No replacement may hold one of them. */
export class Replacements {
  private readonly needles: string[];
  private readonly pattern?: RegExp;

  constructor(
    needles: readonly string[],
    private readonly replace: (found: string) => string,
  ) {
    this.needles = needles.map((needle) => needle.toLowerCase()).sort((a, b) => b.length - a.length);
    const escaped = this.needles.map((needle) => needle.replace(/[^\w]/g, '\\$&'));
    if (needles.length > 0) this.pattern = new RegExp(escaped.join('|'), 'gi');
  }

  apply(text: string): string {
    return this.pattern ? text.replace(this.pattern, this.replace) : text;
  }

  lengthOfPossibleStart(text: string): number {
    for (let length = Math.min(text.length, (this.needles[0]?.length ?? 0) - 1); length > 0; length--) {
      const end = text.slice(-length).toLowerCase();
      if (this.needles.some((needle) => needle.startsWith(end))) return length;
    }
    return 0;
  }
}
