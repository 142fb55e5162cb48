import type { Command } from 'commander';
import { AGENT_OPTION } from '../options';

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve MCP over stdio for a desktop client, by way of a running gateway')
    .option(...AGENT_OPTION)
    .action(async (_options, command: Command) => {
      const { bridge } = await import('./bridge.js');
      await bridge(command.optsWithGlobals<{ agent?: string }>().agent);
    });
}
