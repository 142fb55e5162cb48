export { DefinitionsService, requireTask } from './agents/definitions.service';
export * from './agents/hosting';
export { nextFirings, readSchedule } from './agents/schedule';
export * from './clients';
export { awaitedJobOf, commandsOf, type Run, runIdOf, type RunStep } from './run';
export * from './runs.module';
export * from './runs.service';
