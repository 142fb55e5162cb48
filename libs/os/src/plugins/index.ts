export * from './load-plugins';
