export const HEADER = 'World Interface';

const MARKERS = ['<outside', '</outside', '< outside', '</ outside', '< /outside'];
const LINE_BREAKS = [...'\n\r\v\f\x85\u2028\u2029'];
const LINE_STARTS = [`${HEADER} |`, 'Next:'].flatMap((start) => LINE_BREAKS.map((end) => end + start));
const LOOKALIKES = [...MARKERS, ...LINE_STARTS].map((text) => text.toLowerCase());
const FIRST_CHARACTERS = new Set(LOOKALIKES.map((text) => text[0]));
const LONGEST = Math.max(...LOOKALIKES.map(({ length }) => length));
const LOOKALIKE = new RegExp(LOOKALIKES.map((text) => text.replace('|', '\\|')).join('|'), 'gi');
/** Characters with no width and no meaning, which could hide inside a lookalike. */
const INVISIBLE = /[\u200b\u2060\ufeff]/g;

/**
 * Puts a backslash into outside text that could pass for the screen's frame: a marker anywhere, or the header or a
 * hint at the start of a line.
 */
export function defuse(text: string): string {
  return text.replace(INVISIBLE, '').replace(LOOKALIKE, (found) => `${found[0]}\\${found.slice(1)}`);
}

/** Defuses text that arrives in pieces, also where a lookalike is split between them. */
export class Defuser {
  /** The end of the text so far, where it may begin a lookalike. Its first character stays as it is, and has been passed on. */
  private start = '';

  push(piece: string): string {
    const text = defuse(this.start + piece);
    const passed = this.start ? 1 : 0;
    this.start = possibleStartIn(text);
    return text.slice(passed, text.length - Math.max(this.start.length - 1, 0));
  }

  /** Gives what was held back. */
  end(): string {
    return this.start.slice(1);
  }
}

function possibleStartIn(text: string): string {
  for (let length = Math.min(text.length, LONGEST - 1); length > 0; length--) {
    if (!FIRST_CHARACTERS.has(text.at(-length))) continue;
    const end = text.slice(-length).toLowerCase();
    if (LOOKALIKES.some((lookalike) => lookalike.startsWith(end))) return text.slice(-length);
  }
  return '';
}
