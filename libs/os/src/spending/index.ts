export { capsOf, SpendCapError } from './caps';
export * from './command-meter';
export { toUsage } from './cost';
export * from './spending.module';
export * from './spending.service';
