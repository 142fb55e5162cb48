import type { Screen, WorldClient } from '../shared/world-client';

export type Tool = (world: WorldClient, input: string, signal: AbortSignal) => Promise<Screen>;

export const TOOLS: ReadonlyMap<string, Tool> = new Map<string, Tool>([
  ['executeCommand', (world, input, signal) => world.run(`shell run ${input}`, signal, { bare: true })],
  ['world', (world, input, signal) => world.run(input, signal)],
]);
