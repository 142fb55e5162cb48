import { findTool } from '../../scripts/tools';

export { findTool };

/** `describe`, skipped when one of the named programs is missing. `npm test` says which, and fails for it in CI. */
export function describeWith(...tools) {
  return tools.every(findTool) ? describe : describe.skip;
}
