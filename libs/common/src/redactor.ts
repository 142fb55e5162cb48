import { randomInt } from 'node:crypto';

export const HIDDEN = '[hidden]';
/** A shorter value is a placeholder such as `none` or `ollama`, and hiding it would damage ordinary text. */
const SHORTEST_SECRET = 8;
/** The start of a word that a stream passes on at once, which is about as long as a vendor's public prefix. */
const HARMLESS_START = 5;
/** What a stream holds back is bounded in steps of this, so that the bound does not give a secret's length away. */
const HOLD_STEP = 256;
const HASH_BASE = randomInt(2 ** 30) * 2 + 1;
const { imul } = Math;

type Span = [start: number, end: number];

export interface RedactorOptions {
  /** A shorter secret is not hidden. Default: 8. */
  shortest?: number;
  /** For secrets that may be ordinary words, such as passwords. */
  matchCase?: boolean;
  /** Finds secrets that are known only by their form, and are shorter than 256 characters. It needs the flag `g`. */
  pattern?: RegExp;
}

/** Hides secrets in text that arrives in pieces. */
export interface RedactingStream {
  /** Gives what can be shown now. */
  push(piece: string): string;
  /** Gives what was held back. */
  flush(): string;
}

/**
 * Replaces secrets with `[hidden]`, by default in any letter case. Whoever chooses the text learns nothing from a near miss:
 * neither the time taken nor what a stream holds back depends on how much of a secret the text matches.
 */
export class Redactor {
  /** `value` is the folded secret. `shift` is `HASH_BASE` to the power of its length, which the rolling hash needs. */
  private readonly secrets: { value: string; length: number; hash: number; shift: number }[] = [];
  private shortest = Infinity;
  private longest = 0;
  private separators = [' ', '\n'];

  constructor(
    secrets: Iterable<string | undefined> = [],
    private readonly options: RedactorOptions = {},
  ) {
    if (options.pattern) this.longest = HOLD_STEP;
    this.add(secrets);
  }

  /**
   * Adds secrets, also in the spellings that JSON, URLs and forms give them. Each line of a secret counts as one too.
   */
  add(secrets: Iterable<string | undefined>): void {
    const spellings = [...secrets]
      .flatMap((secret = '') => secret.split('\n').map((line) => line.trim()))
      .filter((line) => line.length >= (this.options.shortest ?? SHORTEST_SECRET))
      .flatMap((line) => [
        line,
        JSON.stringify(line).slice(1, -1),
        encodeURIComponent(line),
        formEncoded(line),
      ]);
    for (const spelling of spellings) {
      const [value, { length }] = [this.fold(spelling), spelling];
      if (this.secrets.some((known) => known.value === value)) continue;
      let shift = 1;
      for (let count = 0; count < length; count++) shift = imul(shift, HASH_BASE);
      this.secrets.push({ value, length, shift, hash: prefixHashes(spelling)[length]! });
      this.shortest = Math.min(this.shortest, length);
      this.longest = Math.max(this.longest, length);
      if (spelling.includes(' ')) this.separators = ['\n'];
    }
  }

  hide(text: string): string {
    return withHidden(text, this.find(text), 0, text.length);
  }

  /**
   * A secret may be cut between pieces, so an unfinished word waits for the next piece, whatever it is. For a reader
   * who is waiting, `isLive` lets its first few characters through.
   */
  stream({ isLive = true } = {}): RedactingStream {
    const lead = isLive ? HARMLESS_START : 0;
    let kept = '';
    let passed = 0;
    const pass = (text: string, keptFrom: number, passTo: number) => {
      const shown = withHidden(text, this.find(text), passed, passTo);
      [kept, passed] = [text.slice(keptFrom), passTo - keptFrom];
      return shown;
    };
    return {
      push: (piece) => {
        if (this.longest === 0) return piece;
        const text = kept + piece;
        const hold = Math.ceil(this.longest / HOLD_STEP) * HOLD_STEP;
        const word = Math.max(...this.separators.map((separator) => text.lastIndexOf(separator))) + 1;
        const end = Math.min(Math.max(word + lead, text.length - hold, passed), text.length);
        const isInsidePair = (text.codePointAt(end - 1) ?? 0) > 0xffff;
        return pass(text, Math.max(word, end - hold), isInsidePair ? end + 1 : end);
      },
      flush: () => pass(kept, kept.length, kept.length),
    };
  }

  /** It compares rolling hashes, because comparing letters would take longer the more of a secret a text matches. */
  private find(text: string): Span[] {
    const matches = this.options.pattern ? text.matchAll(this.options.pattern) : [];
    const spans = Array.from(matches, ({ 0: match, index }): Span => [index, index + match.length]);
    if (text.length < this.shortest) return spans;
    const prefixes = prefixHashes(text);
    for (const { value, length, hash, shift } of this.secrets) {
      for (let start = 0, end = length; end <= text.length; start++, end++) {
        const isLikely = ((prefixes[end]! - imul(prefixes[start]!, shift)) | 0) === hash;
        if (isLikely && this.fold(text.slice(start, end)) === value) spans.push([start, end]);
      }
    }
    return spans.sort(([a], [b]) => a - b);
  }

  private fold(text: string): string {
    return this.options.matchCase ? text : text.toLowerCase();
  }
}

/** Passwords are often short or ordinary words, so they must match in case. Below six characters, none is hidden. */
export function passwordRedactor(passwords: Iterable<string>): Redactor {
  return new Redactor(passwords, { shortest: 6, matchCase: true });
}

const formEncoded = (text: string) => new URLSearchParams({ '': text }).toString().slice(1);

/** Whether a variable's name says that it holds a secret. */
export function isSecretName(name: string): boolean {
  return /_(KEY|TOKEN|SECRET|PASSWORD)$/i.test(name);
}

export function isPasswordName(name: string): boolean {
  return /passw/i.test(name);
}

/** Every log line is searched, so short texts share one array. */
const scratch = new Int32Array(4096);

/** The hash of each start of the text, with ASCII letters folded to one case. It is good until the next call. */
function prefixHashes(text: string): Int32Array {
  const hashes = text.length < scratch.length ? scratch : new Int32Array(text.length + 1);
  for (let index = 0, hash = 0; index < text.length; index++) {
    hashes[index + 1] = hash = (imul(hash, HASH_BASE) + (text.charCodeAt(index) | 32)) | 0;
  }
  return hashes;
}

/** A part of the text. Spans that overlap become one mark, which stands in the part where they end. */
function withHidden(text: string, spans: readonly Span[], from: number, to: number): string {
  if (spans.length === 0) return text.slice(from, to);
  let shown = '';
  let position = from;
  for (const [index, [start, end]] of spans.entries()) {
    if (end <= from || start >= to) continue;
    shown += text.slice(position, Math.max(start, position));
    position = Math.max(position, end);
    const goesOn = position > to || (spans[index + 1]?.[0] ?? Infinity) < position;
    if (!goesOn) shown += HIDDEN;
  }
  return shown + text.slice(position, Math.max(to, position));
}
