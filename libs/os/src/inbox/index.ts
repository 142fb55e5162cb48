export * from './inbox';
export * from './inbox.module';
export { LONGEST_MESSAGE } from './limits';
export * from './inbox-notices';
export * from './inbox.environment';
export * from './questions';
