import type { CommandSpec, Passage, Review } from '@world/sdk';
import type { ContentRef } from './content';
import type { Usage } from './usage';

/** A job that goes on, or that waits for an operator. */
export interface Pending {
  id: string;
  isHeld: boolean;
  /** Its sender asked not to wait for it. */
  isBackground?: boolean;
  /** Set if it is suspended. */
  suspendedFor?: 'message' | 'answer';
}

/** How a command ended, as data. It is stored, so fields may only be added, and only optional ones. */
export interface Outcome {
  status: 'ok' | 'error' | 'denied' | 'unknown';
  /** All that the command wrote, including what was sent live. */
  output: Passage[];
  hints: string[];
  /** Why it has this status, in sentences for the agent. It may quote the outside. */
  reason?: string;
  /** As in `CommandErrorOptions`. */
  code?: string;
  /** All of the content of a command that was piped. `output` then holds only its beginning. */
  content?: ContentRef;
  /** As in `Result`. */
  abridged?: boolean;
  stderr?: string;
  unredacted?: boolean;
  /** What a job with `isReview` gives. */
  review?: Review;
  /** A job that has not ended, and that this command stands for. The agent sees the status `pending`. */
  pending?: Pending;
  /** The ids of the inbox's messages that it holds. They count as read once it has been shown. */
  messages?: number[];
  exitCode?: number;
  /** A last line about how it went. */
  notice?: string;
  /** As in `Result`, after the environment's name and a space. */
  created?: string;
  deleted?: string;
  /** It was stopped before its code began. */
  neverRan?: boolean;
  tokens?: number;
  /** What its model calls cost, with those of the commands that it started and waited for. */
  usage?: Usage;
  /** How many commands it started as programs, with those that they started. */
  started?: number;
  /** How long it sat in its queue. Not stored. */
  waitedMs?: number;
  /** The ledger holds it already. Not stored. */
  recorded?: boolean;
}

/** What a command produced, with nothing that is only for a screen. */
export function contentOf({ output }: Outcome): string {
  return output.map(({ text, aside }) => (aside ? '' : text)).join('');
}

export function denied(reason: string, hints: string[] = []): Outcome {
  return { status: 'denied', output: [], hints, reason, neverRan: true };
}

export function notRun(cause: string): Outcome {
  return { status: 'error', output: [], hints: [], reason: `${cause} Nothing ran.`, neverRan: true };
}

/** For a command that stopped short, at a point that nobody knows. */
export function interrupted(
  { effect, verifyWith }: Pick<CommandSpec, 'effect' | 'verifyWith'>,
  cause: string,
): Outcome {
  if (effect === 'read') return { status: 'error', output: [], hints: [], reason: cause };
  const advice = 'It may have taken effect, and will not be run again by itself. Check before you repeat it';
  const reason = `${cause} ${advice}${verifyWith ? `: ${verifyWith}` : '.'}`;
  return { status: 'unknown', output: [], hints: verifyWith ? [verifyWith] : [], reason };
}
