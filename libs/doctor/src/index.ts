export * from './database.check';
export * from './doctor';
export * from './doctor.module';
export * from './environment.checks';
export * from './examine';
export * from './model.check';
export * from './redis.check';
