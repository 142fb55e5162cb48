#!/usr/bin/env node
import { loadEnvFile } from '@world/config';
import { Command } from 'commander';
import { readFileSync } from 'node:fs';
import { addAdminCommands } from './admin/admin.commands';
import { addAgentCommands } from './agents/agents.commands';
import { addDoctorCommand } from './doctor/doctor.commands';
import { addFilesCommands } from './files/files.commands';
import { addHostedCommands } from './hosted/hosted.commands';
import { addMcpCommand } from './mcp/mcp.commands';
import { addOperatorCommands } from './operators/operators.commands';
import { addWebhookCommands } from './webhooks/webhooks.commands';
import { addDbCommands } from './db/db.commands';
import { printError } from './output/print';
import { addServerCommands } from './server/server.commands';
import { addRunCommand, addTerminal } from './terminal/terminal.commands';

const manifest = readFileSync(require.resolve('world-interface/package.json'), 'utf8');
const program = new Command('world')
  .description('A command-line operating system for LLM agents. With no command, opens a terminal on it.')
  .version((JSON.parse(manifest) as { version: string }).version)
  .enablePositionalOptions();

// These only declare. Each command loads its own code when it runs, which keeps `world run` quick.
addServerCommands(program);
addRunCommand(program);
addFilesCommands(program);
addMcpCommand(program);
addAdminCommands(program);
addHostedCommands(program);
addAgentCommands(program);
addOperatorCommands(program);
addWebhookCommands(program);
addDbCommands(program);
addDoctorCommand(program);
addTerminal(program);

async function main(): Promise<void> {
  loadEnvFile();
  await program.parseAsync();
}

main().catch((error: unknown) => {
  printError(error);
  process.exit(1);
});
