export type { Control, Role, State, Use } from './control';
export { PageReader, type PageReaderOptions } from './page-reader';
export type { Snapshot } from './snapshot';
