import { Replacements } from '../support/stream-replacer';

export const HEADER = 'World Interface';

const MARKERS = ['<outside', '</outside'];
const LINE_STARTS = [`${HEADER} |`, 'Next:'];

/** Puts a backslash into whatever could pass for the frame: a marker anywhere, the header or a hint at a line's start. */
export const FRAME_LOOKALIKES = new Replacements(
  [...MARKERS, ...LINE_STARTS.flatMap((start) => [`\n${start}`, `\r${start}`])],
  (found) => `${found[0]}\\${found.slice(1)}`,
);

export function defuse(text: string): string {
  return FRAME_LOOKALIKES.apply(text);
}
