import type { Command } from 'commander';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('show what is set up, what answers, and how to mend the rest; spends nothing')
    .option('--json', 'as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const { doctor } = await import('./doctor.js');
      const exitCode = await doctor(json);
      // A plugin, or a check that ran out of time, may still hold a socket or a timer.
      process.stdout.write('', () => process.exit(exitCode));
    });
}
