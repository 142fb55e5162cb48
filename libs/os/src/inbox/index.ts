export * from './inbox';
export { findInboxRead } from './inbox-name';
export * from './inbox.module';
export { LONGEST_MESSAGE } from './limits';
export * from './inbox-notices';
export * from './inbox.environment';
export * from './questions';
