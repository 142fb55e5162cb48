export { SpendCapError } from './caps';
export * from './command-meter';
export { type Payer, toUsage } from './cost';
export * from './spending.module';
export * from './spending.service';
