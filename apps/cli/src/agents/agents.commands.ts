import { type Command, InvalidArgumentError } from 'commander';
import type { AgentFlags, ConverseFlags } from './flags';

export function addAgentCommands(program: Command): void {
  const agent = program
    .command('agent')
    .description("have a model carry out a task, with a sandboxed shell and World Interface's commands")
    .argument('<task...>', 'what to do')
    .option('--workspace <dir>', 'work in this folder, on a temporary gateway, asking before each command')
    .option('-y, --yes', 'do not ask')
    .option('--max-steps <n>', 'stop after this many steps (default: 50)', count)
    .option('--timeout <seconds>', 'stop after this much time (default: 1800)', seconds)
    .option('--json', 'print the steps as JSON lines');
  addRunOptions(agent).action(async (words: string[], flags: AgentFlags) => {
    const { runAgentCommand } = await import('./agent.command.js');
    await runAgentCommand(words.join(' '), flags);
  });

  const converse = program
    .command('converse')
    .description('let a model send commands and read their screens, turn by turn')
    .option('--turns <n>', 'how many commands the model sends', count, 10)
    .option('--system <file>', "the model's system prompt")
    .option('--opening <command>', 'the command whose screen the model sees first (default: help)')
    .option('--supervise', 'accept or regenerate each command before it runs')
    .option('--resume <file>', 'go on from this transcript, and add to it')
    .option('--timeout <seconds>', 'stop after this much time', seconds);
  addRunOptions(converse).action(async (flags: ConverseFlags) => {
    const { runConverseCommand } = await import('./converse.command.js');
    await runConverseCommand(flags);
  });
}

function addRunOptions(command: Command): Command {
  return command
    .option('--max-tokens <n>', 'stop once the model has used this many tokens', count)
    .option('--context-tokens <n>', 'trim old results past this much history (default: 24000)', count)
    .option('--agent <name>', 'act as this agent, with its own notes, variables and workspace')
    .option('--transcript <file>', 'save the run to this file, as JSON');
}

function count(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1) {
    throw new InvalidArgumentError('Give a whole number from 1 up.');
  }
  return Number(text);
}

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number of seconds above 0.');
  return Number(text);
}
