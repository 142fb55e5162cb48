export * from './command-view';
export { HEADER } from './defuse';
export * from './pages';
export * from './passages';
export * from './screen';
