import type { Limits } from '../limits';
import { createBoxes } from './boxes';
import { createCaptions } from './captions';
import { createClickables } from './clickables';
import { createControls } from './controls';
import { createDom } from './dom';
import { createFields } from './fields';
import { createModals } from './modals';
import { createNames } from './names';
import { createReader } from './reader';
import { createVisibility } from './visibility';
import { createWalker } from './walker';
import { createWatch } from './watch';

/**
 * Each part is sent to the page as its source text, so it may import only types, and is handed the parts before it.
 * Parts run among the page's own scripts. They take built-ins from `dom`, which saves them first, and avoid the
 * methods that old libraries replace with something else, such as `Array.from` and `reduce`.
 */
const PARTS = {
  dom: createDom,
  watch: createWatch,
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
};

/** A script that leaves the reader of its document in a global constant. */
export function readerScript(globalName: string, limits: Limits): string {
  return `if (!('${globalName}' in window)) {
    const parts = { limits: ${JSON.stringify(limits)} };
    ${Object.entries(PARTS)
      .map(([name, create]) => `parts.${name} = (${create.toString()})(parts);`)
      .join('\n')}
    Object.defineProperty(window, '${globalName}', { value: Object.freeze(parts.reader) });
  }`;
}
