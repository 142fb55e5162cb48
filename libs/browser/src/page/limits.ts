/** What one read takes from a page, with all its frames. */
export const LIMITS = {
  nodes: 150_000,
  characters: 1_000_000,
  controls: 10_000,
  /** Of elements. An HTML parser stops nesting at 512. */
  depth: 600,
  /** Boxes that lie deeper are read as plain text. */
  boxDepth: 80,
  /** Of one label, value or address. It is far more than is shown, so that no secret is cut before it is hidden. */
  textLength: 10_000,
  options: 2000,
  frames: 30,
  frameDepth: 5,
  frameMs: 3000,
  /** One document's answer, as JSON. */
  answerLength: 12_000_000,
};

export type Limits = typeof LIMITS;
export type Budget = Pick<Limits, 'nodes' | 'characters' | 'controls'>;
