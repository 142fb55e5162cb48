import type { ElementHandle, Page } from 'playwright-core';
import { BrowserError } from '../../browser-error';
import type { Control } from '../../page/snapshot';
import type { Review } from '../types';

/** An action that has been checked, and has changed nothing so far. */
export interface Plan {
  /** It digests the whole page, so it is made only for an approval. */
  review(): Review;
  /** `Clicked [e5 button "Sign in"].` */
  done: string;
  /** The reference of the control that it acts on. */
  ref?: string;
  isSecret?: boolean;
  /** What it puts in a password field. */
  password?: string;
  run(step: Step): Promise<void>;
  /**
   * Runs once the page has settled. Gives a notice if the action had an unexpected effect, and an error if it had
   * none.
   */
  check?(): Promise<string | BrowserError | undefined>;
}

/** The part of a plan that depends on the kind of action. `detail` is for the approver. */
export type Details = Omit<Plan, 'review' | 'ref'> & { detail?: string };

export interface Step {
  /** Also aborts when a dialog opens. */
  signal: AbortSignal;
  /** Comes just before anything is sent to the page. It throws if the call is over. */
  send(): void;
  /** Undoes `send`, when it is known that nothing reached the page after all. */
  unsend(): void;
  hide(text: string): string;
}

export interface Target {
  page: Page;
  control: Control;
  element: ElementHandle;
}

export function refusal({ control }: Pick<Target, 'control'>, message: string, more?: string): BrowserError {
  return new BrowserError(message, { quoted: more ? `${control.mark}\n${more}` : control.mark });
}
