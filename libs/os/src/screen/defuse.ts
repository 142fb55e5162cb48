import { Replacements, StreamReplacer } from '../support/stream-replacer';

export const HEADER = 'World Interface';

const MARKERS = ['<outside', '</outside'];
const LINE_STARTS = [`${HEADER} |`, 'Next:'];

/** Puts a backslash into whatever could pass for the frame: a marker anywhere, the header or a hint at a line's start. */
const FRAME_LOOKALIKES = new Replacements(
  [...MARKERS, ...LINE_STARTS.flatMap((start) => [`\n${start}`, `\r${start}`])],
  (found) => `${found[0]}\\${found.slice(1)}`,
);

export function defuse(text: string): string {
  return FRAME_LOOKALIKES.apply(text);
}

/** The first character of a lookalike stays as it is, so it need not be held back. */
export function createDefuser(): StreamReplacer {
  return new StreamReplacer(FRAME_LOOKALIKES, 1);
}
