export * from './command-runner';
export * from './contents';
export * from './queue-workers';
export * from './worker.module';
