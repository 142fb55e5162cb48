export * from './agent-files';
export * from './open-file';
export * from './protected-paths';
export * from './quota';
export * from './workspace';
export * from './workspace-files';
export * from './workspaces';
