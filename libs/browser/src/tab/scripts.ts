import type { Scripts } from './script-types';

/** Names the symbol under which each document keeps its `ActivityWatch`. */
export const ACTIVITY_KEY = 'world.activity';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would bring the DOM's types into this program.
export const { scripts } = require('./in-page') as { scripts: Scripts<unknown> };
