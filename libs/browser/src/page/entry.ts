import type { Control } from './control';
import type { Widget } from './tree';

/** A control, with the details that are not passed on outside this folder. */
export interface Entry {
  control: Control;
  widget: Widget;
  surroundings: string;
  heading?: string;
}
