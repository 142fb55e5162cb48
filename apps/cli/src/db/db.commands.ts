import type { Command } from 'commander';
import type { CopyOptions } from './copy';

export function addDbCommands(program: Command): void {
  program
    .command('db')
    .description('move the database')
    .command('copy')
    .description('copy the SQLite database into an empty PostgreSQL one')
    .requiredOption(
      '--to <url>',
      'such as postgres://world@localhost/world; PGPASSWORD can hold the password',
    )
    .option('--from <folder>', 'the data folder that holds it (default: WORLD_DATA_DIR)')
    .action(async (options: CopyOptions) => (await import('./copy.js')).copy(options));
}
