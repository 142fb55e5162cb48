export type { AIbitatPlugin } from '../aibitat';
export { cli, type CliOptions } from './cli';
export { fileHistory } from './file-history';
export { experimental_webBrowsing } from './web-browsing';
export { worldInterface } from './world-interface';
