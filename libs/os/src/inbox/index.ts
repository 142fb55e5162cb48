export * from './inbox';
export * from './inbox.module';
export { LONGEST_MESSAGE } from './limits';
