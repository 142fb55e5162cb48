export * from './audit-rows';
export * from './audit-trail';
export * from './log';
export * from './metrics';
export * from './readiness';
export * from './telemetry.module';
