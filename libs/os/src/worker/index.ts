export * from './command-runner';
export * from './queue-workers';
export * from './worker.module';
