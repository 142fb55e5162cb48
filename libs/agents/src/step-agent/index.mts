// Importing CommonJS makes its whole exports object the default. This entry gives the function instead.
export * from './index.js';
export { runAgent as default } from './index.js';
