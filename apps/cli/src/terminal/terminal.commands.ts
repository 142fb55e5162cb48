import type { Command } from 'commander';
import { AGENT_OPTION } from '../options';
import type { RunOptions } from './run';

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('send one command; exits 0 for ok, 2 for pending, else 1')
    .argument('[command...]', 'quoted or not; without one, standard input is the command')
    .option(...AGENT_OPTION)
    .option('--dry-run', 'interpret and validate, run nothing')
    .option('--no-frame', "only the command's own output")
    .option('--json', 'the screen and what ran, as JSON')
    .passThroughOptions()
    .action(async ([first, ...rest]: string[], _options, command: Command) => {
      // Options may also follow a quoted command.
      const { operands, unknown } = command.parseOptions(rest);
      const words = first === undefined ? [] : [first, ...operands, ...unknown];
      const { run } = await import('./run.js');
      process.exitCode = await run(words, command.optsWithGlobals<RunOptions>());
    });
}

/** Makes the terminal what `world` alone does. Call it last, since subcommands inherit what it allows. */
export function addTerminal(program: Command): void {
  program
    .option(...AGENT_OPTION)
    .helpCommand(true)
    .allowExcessArguments()
    .action(async ({ agent }: { agent?: string }) => {
      const words = program.args.join(' ');
      if (words) {
        program.error(`error: unknown command '${words}'. See "world --help", or try: world run ${words}`);
      }
      const { openTerminal } = await import('./terminal.js');
      process.exitCode = await openTerminal(agent);
    });
}
