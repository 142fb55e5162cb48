import type { Passage } from '@world/sdk';

export interface Outcome {
  status: 'ok' | 'error' | 'denied' | 'unknown';
  /** All of it, including what was sent live. */
  output: Passage[];
  hints: string[];
  /** It was stopped before its code began. */
  neverRan?: boolean;
  tokens?: number;
  /** How long it sat in its queue. */
  waitedMs?: number;
}
