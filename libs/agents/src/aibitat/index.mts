// Importing CommonJS makes its whole exports object the default. This entry gives the class instead.
export * from './index.js';
export { AIbitat as default } from './index.js';
