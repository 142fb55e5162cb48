import type { Action } from './catalogue';
import type { Certainty } from './name-index';

/** What the first words of a line name. */
export interface Naming {
  /** None if only the environment was recognised; more than one is a tie. */
  actions: readonly Action[];
  certainty: Certainty;
  /** Where the arguments begin. */
  end: number;
  /** The environment that was named, if the action is none of its own. */
  environment?: string;
  /** The part that was not typed. Ordinary words match such names by chance. */
  missing?: 'environment' | 'action';
  /** Why this is too far a guess to run, whatever the command's effect. */
  doubt?: string;
}
