/** Replaces fixed strings in text that arrives in pieces, also where one is split between pieces. */
export class StreamReplacer {
  private held = '';

  constructor(private readonly replacements: Replacements) {}

  /** Gives what is safe to pass on. An end that may be the start of a match is held back. */
  push(piece: string): string {
    const text = this.replacements.apply(this.held + piece);
    const safe = text.length - this.replacements.lengthOfPossibleStart(text);
    this.held = text.slice(safe);
    return text.slice(0, safe);
  }

  flush(): string {
    const rest = this.held;
    this.held = '';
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
