import type { Scripts } from './script-types';

/** Names the symbol under which each document keeps its `ActivityWatch`. */
export const ACTIVITY_KEY = 'world.activity';
/** Names the global function that takes a `Report`. */
export const REPORT = '__worldReport';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would bring the DOM's types into this program.
export const { scripts } = require('./in-page') as { scripts: Scripts<unknown> };
