#!/usr/bin/env node
import { loadEnvFile } from '@world/config';
import { Command } from 'commander';
import { addServerCommands } from './server/server.commands';

const program = new Command('world').description('A command-line operating system for LLM agents');
addServerCommands(program);

async function main(): Promise<void> {
  loadEnvFile();
  await program.parseAsync();
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});
