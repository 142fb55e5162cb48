import { Replacements, StreamReplacer } from '../support/stream-replacer';

export const HEADER = 'World Interface';

const MARKERS = ['<outside', '</outside', '< outside', '</ outside', '< /outside'];
const LINE_BREAKS = [...'\n\r\v\f\x85\u2028\u2029'];
/** Characters with no width and no meaning, which could hide inside a lookalike. */
const INVISIBLE = /[\u200b\u2060\ufeff]/g;
const LINE_STARTS = [`${HEADER} |`, 'Next:'];

/** Puts a backslash into whatever could pass for the frame: a marker anywhere, the header or a hint at a line's start. */
const FRAME_LOOKALIKES = new Replacements(
  [...MARKERS, ...LINE_STARTS.flatMap((start) => LINE_BREAKS.map((lineBreak) => lineBreak + start))],
  (found) => `${found[0]}\\${found.slice(1)}`,
);

export function withoutInvisibles(text: string): string {
  return text.replace(INVISIBLE, '');
}

export function defuse(text: string): string {
  return FRAME_LOOKALIKES.apply(withoutInvisibles(text));
}

/** The first character of a lookalike stays as it is, so it need not be held back. */
export function createDefuser(): StreamReplacer {
  return new StreamReplacer(FRAME_LOOKALIKES, 1);
}
