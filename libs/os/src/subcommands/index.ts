export * from './pipes.environment';
export * from './subcommands.module';
export * from './operator-jobs';
