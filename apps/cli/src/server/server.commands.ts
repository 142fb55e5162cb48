import type { Command } from 'commander';

function addNames(list: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...list
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean),
  ];
}

export function addServerCommands(program: Command): void {
  program
    .command('serve')
    .description('start the gateway. Without REDIS_URL it also runs the jobs')
    .action(async () => (await import('./serve.js')).serve());

  program
    .command('worker')
    .description('start a worker that takes jobs from Redis')
    .option('--queues <a,b>', 'take only these queues', addNames)
    .option('--except <a,b>', 'take all queues but these', addNames)
    .action(async ({ queues, except }: { queues?: string[]; except?: string[] }) =>
      (await import('./work.js')).work({ only: queues, except }),
    );
}
