import type { OsSession, Screen } from '../shared/os-session';

export type Tool = (world: OsSession, input: string, signal: AbortSignal) => Promise<Screen>;

export const TOOLS: ReadonlyMap<string, Tool> = new Map<string, Tool>([
  ['executeCommand', (world, input, signal) => world.run(shellRun(input), signal, { bare: true })],
  ['world', (world, input, signal) => world.run(input, signal)],
]);

/** `shell run` takes off quotes that stand around the whole command. With a no-op in front, they no longer do. */
function shellRun(command: string): string {
  const isQuoted = /^(["'`]).*\1$/s.test(command.trim());
  return `shell run ${isQuoted ? ':; ' : ''}${command}`;
}
