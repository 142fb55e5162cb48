export * from './agent';
export * from './command';
export * from './command-error';
export * from './environment';
export * from './os-context';
export * from './plugin';
export * from './result';
export * from './widget';
