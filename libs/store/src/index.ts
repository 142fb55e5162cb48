export { DatabaseUnavailableError } from './database';
export * from './store';
export * from './variables/variable.repository';
