import type { Limits } from '../limits';
import type { Scripts } from '../types';
import { createActivity } from './acting/activity';
import { createAim } from './acting/aim';
import * as click from './acting/click';
import { watchDialogs } from './acting/dialogs';
import * as fields from './acting/fields';
import * as files from './acting/files';
import { watchNavigations } from './acting/navigations';
import { focusScroller } from './acting/scroller';
import { createDom } from './dom';
import { createHooks } from './hooks';
import { createBoxes } from './reading/boxes';
import { createCaptions } from './reading/captions';
import { createClickables } from './reading/clickables';
import { createControls } from './reading/controls';
import { createFields } from './reading/fields';
import { createModals } from './reading/modals';
import { createNames } from './reading/names';
import { createReader } from './reading/reader';
import { createVisibility } from './reading/visibility';
import { createWalker } from './reading/walker';

// Every function in this folder is sent to the page as its source text, so it may import only types.

/**
 * The parts of the script that stays in each document. Each is handed the parts before it. They run among the page's
 * own scripts, so they take built-ins from `dom`, which saves them first, and avoid the methods that old libraries
 * replace with something else, such as `Array.from` and `reduce`.
 */
const PARTS = {
  dom: createDom,
  hooks: createHooks,
  visibility: createVisibility,
  names: createNames,
  captions: createCaptions,
  fields: createFields,
  controls: createControls,
  clickables: createClickables,
  boxes: createBoxes,
  modals: createModals,
  walker: createWalker,
  reader: createReader,
  activity: createActivity,
  aimAt: createAim,
};

/** A script that builds the parts, and leaves those that Node calls in a global constant. */
export function initScript(globalName: string, limits: Limits): string {
  return `if (!('${globalName}' in window)) {
    const parts = { limits: ${JSON.stringify(limits)} };
    ${Object.entries(PARTS)
      .map(([name, create]) => `parts.${name} = (${create.toString()})(parts);`)
      .join('\n')}
    const { reader, activity, aimAt } = parts;
    Object.defineProperty(window, '${globalName}', { value: Object.freeze({ ...reader, activity, aimAt }) });
  }`;
}

/** The functions that need none of the parts, and are sent one at a time. */
export const scripts: Scripts<HTMLElement> = {
  watchNavigations,
  watchDialogs,
  focusScroller,
  ...click,
  ...fields,
  ...files,
};
