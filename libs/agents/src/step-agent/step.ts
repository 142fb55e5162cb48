export interface Action {
  step: 'action';
  tool: string;
  input: string;
}

/** A step that the model may send. */
export type ModelStep = { step: 'think' | 'output'; content: string } | Action;

export type Step = ModelStep | { step: 'observe'; content: string };
