import type { Schedule } from './schedule';

// The JSON of these types is stored, so fields may only be added, and only optional ones.

export interface Definition {
  instructions?: string;
  model?: string;
  /** What each firing of the schedule asks for. */
  task?: string;
  schedule?: Schedule;
}

export type SkipReason = 'paused' | 'still-running' | 'storage';

/** What a hosted agent's timer has to remember. */
export interface TriggerState {
  /** When the schedule next fires. */
  fireAt?: number;
  /** The run that the schedule last started. */
  lastRun?: string;
  /** The latest time that a run was due, and was not started. */
  skipped?: { at: number; reason: SkipReason };
  /** The latest try to have the waiting messages read, and how many have come in a row. */
  delivery?: { run?: string; at: number; tries: number };
}

/** What only a hosted agent has. */
export interface Hosting {
  definition: Definition;
  state: TriggerState;
}

export function hostingOf(row: { definition: string; state: string }): Hosting {
  return {
    definition: JSON.parse(row.definition) as Definition,
    state: JSON.parse(row.state) as TriggerState,
  };
}
