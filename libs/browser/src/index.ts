export * from './browser-error';
export * from './engine/browser';
export { findChromium } from './engine/find-chromium';
export type { Session, SessionOptions, StorageState } from './engine/session';
export * from './page';
export { MAX_UPLOAD_BYTES } from './tab/actions/upload';
export { checkKey } from './tab/keys';
export { Tab } from './tab/tab';
export type * from './tab/types';
