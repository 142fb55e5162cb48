export * from './timers';
export * from './timers.module';
