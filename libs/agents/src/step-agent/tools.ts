import { fenced } from '@world/common';
import type { Action } from './step';

/** A message to the OS. `bare` asks for the command's own output, with no frame. */
export interface ToolMessage {
  text: string;
  bare: boolean;
}

const TOOLS = new Map<string, (input: string) => ToolMessage>([
  // In a fence the script runs exactly as it stands, whatever its lines look like.
  ['executeCommand', (input) => ({ text: `shell run\n${fenced(input)}`, bare: true })],
  ['world', (input) => ({ text: input, bare: false })],
]);

/** The message that carries out an action, or what is wrong with the action. */
export function messageFor({ tool, input }: Action): ToolMessage | string {
  const toMessage = TOOLS.get(tool);
  if (!toMessage) return `Unknown tool "${tool}". The tools are ${[...TOOLS.keys()].join(' and ')}.`;
  return input.trim() ? toMessage(input) : 'The input is empty.';
}
