export * from './conversation';
export * from './gateway-client';
export type * from './turn';
export type * from './workspace-client';
