export * from './protected-paths';
export * from './quota';
export * from './workspace';
export * from './workspaces';
