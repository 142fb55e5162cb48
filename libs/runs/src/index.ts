export { commandsOf, type Run, runIdOf, type RunStep } from './run';
export * from './runs.module';
export * from './runs.service';
