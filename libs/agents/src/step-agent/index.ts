export type { Limits, StopReason } from '../shared/limits';
export { type AgentOptions, type AgentResult, runAgent, runAgent as default } from './run-agent';
export type { Action, Step } from './step';
