export * from './vendor-error';
