export { formatLine, usageOf } from './format';
export * from './input';
export * from './interpretation';
export { Interpreter } from './interpreter';
export { isLabelInstruction, isLabelRequest } from './mentions/label-requests';
export { isDangerous } from './names/catalogue';
export { expandedLength, expandVariables, usesVariables } from './variables';
