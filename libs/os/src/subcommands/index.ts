export * from './pipes.environment';
export * from './subcommands.module';
