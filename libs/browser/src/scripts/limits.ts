/** What one read takes from a page, with all its frames. */
export const LIMITS = {
  nodes: 150_000,
  characters: 1_000_000,
  controls: 10_000,
  /** How deeply elements may be nested. An HTML parser stops nesting at 512. */
  depth: 600,
  /** Boxes that lie deeper are read as plain text, with their controls. */
  boxDepth: 80,
  /** The length of a label, value or address. It is far more than is shown, so no secret is cut before it is hidden. */
  textLength: 10_000,
  /** A longer label is cut short in its mark, and stays whole in the text. */
  labelLength: 300,
  /** The options that are read from one `<select>`. Only the first few are shown. */
  options: 60,
  frames: 30,
  frameDepth: 5,
  frameMs: 3000,
  /** The answer of the main document, and of each frame, as JSON. */
  answerLength: 12_000_000,
  frameAnswerLength: 3_000_000,
};

export type Limits = typeof LIMITS;
export type Budget = Pick<Limits, 'nodes' | 'characters' | 'controls'>;
