export { formatCommand, usageOf } from './format';
export * from './interpretation';
export { Interpreter } from './interpreter';
export { expandVariables, usesVariables } from './variables';
