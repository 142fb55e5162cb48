export * from './call-vendor';
export * from './complaint';
export * from './json';
export * from './vendor-error';
export * from './vendor-faults';
