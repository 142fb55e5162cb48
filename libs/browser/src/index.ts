export * from './browser-error';
export * from './engine/browser';
export type { Session, SessionOptions, StorageState } from './engine/session';
export * from './page';
