export * from './fetch/download';
export * from './fetch/web-url';
export * from './web-error';
