export { formatCommand, usageOf } from './format';
export * from './input';
export * from './interpretation';
export { Interpreter } from './interpreter';
export { expandedLength, expandVariables, usesVariables } from './variables';
