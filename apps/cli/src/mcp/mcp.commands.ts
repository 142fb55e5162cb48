import type { Command } from 'commander';

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve MCP over stdio for a desktop client, by way of a running gateway')
    .option('-a, --agent <name>', 'act as this agent, with its own notes, variables and workspace')
    .action(async (_options, command: Command) => {
      const { bridge } = await import('./bridge.js');
      await bridge(command.optsWithGlobals<{ agent?: string }>().agent);
    });
}
