export * from './sending-problem';
export * from './webhooks.module';
