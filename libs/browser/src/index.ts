export * from './browser-error';
