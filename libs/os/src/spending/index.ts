export { SpendCapError } from './caps';
export { dayOf, type Payer } from './cost';
export * from './spending.module';
export * from './spending.service';
