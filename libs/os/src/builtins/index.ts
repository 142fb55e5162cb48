export * from './agent.environment';
export * from './builtins.module';
export * from './corrector.environment';
export * from './help/help-pages';
export * from './notifications';
export * from './widgets';
