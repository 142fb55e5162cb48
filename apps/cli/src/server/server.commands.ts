import type { Command } from 'commander';

export function addServerCommands(program: Command): void {
  program.command('serve');
}
