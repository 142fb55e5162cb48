export * from './batched';
export * from './deadline';
export * from './fair-semaphore';
export * from './redactor';
export * from './refreshed';
export * from './repeat';
export * from './retry';
export * from './text';
