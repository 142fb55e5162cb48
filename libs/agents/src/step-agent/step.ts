export interface Action {
  step: 'action';
  tool: string;
  input: string;
}

/** A step that the model may send. */
export type ModelStep = { step: 'think' | 'output'; content: string } | Action;

export type Step = ModelStep | { step: 'observe'; content: string };

/**
 * One entry of a run's log, from which the model's history follows. Besides the steps, the log holds each reply that was
 * `unreadable`, each `prompt` that asked for another, and the `news` that arrived between steps.
 */
export type LogEntry = Step | { step: 'unreadable' | 'prompt' | 'news'; content: string };

export function isStep(entry: LogEntry): entry is Step {
  return isModelStep(entry) || entry.step === 'observe';
}

export function isModelStep(entry: LogEntry): entry is ModelStep {
  return entry.step === 'think' || entry.step === 'action' || entry.step === 'output';
}
