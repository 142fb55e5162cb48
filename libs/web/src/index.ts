export * from './fetch/download';
export { HostAllowlist } from './fetch/host-allowlist';
export { parseWebUrl } from './fetch/web-url';
export type { Page } from './page-reader';
export * from './paginate';
export type { Summary } from './summarize';
export * from './web';
export * from './web-error';
export * from './web-options';
