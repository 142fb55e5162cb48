import type { Command } from 'commander';
import { AGENT_OPTION } from '../options';
import type { FilesOptions } from './files';

const JOB_OPTION = ['--job <id>', 'fetch the result of an earlier try that was pending'] as const;

const files = () => import('./files.js');

export function addFilesCommands(program: Command): void {
  const parent = program
    .command('files')
    .description('give an agent a file, or take one back')
    .option(...AGENT_OPTION);
  const add = (usage: string, description: string) =>
    parent
      .command(usage, { isDefault: usage.startsWith('list') })
      .description(description)
      .option(...AGENT_OPTION);
  const optionsOf = (command: Command) => command.optsWithGlobals<FilesOptions>();

  add('list [folder]', 'list a folder of the workspace')
    .option('--json', 'as JSON')
    .option(...JOB_OPTION)
    .action(async (folder: string | undefined, _options, command: Command) =>
      (await files()).list(folder, optionsOf(command)),
    );
  add('put <local> [path]', 'copy a file into the workspace; - is standard input').action(
    async (local: string, path: string | undefined, _options, command: Command) =>
      (await files()).put(local, path, optionsOf(command)),
  );
  add('get <path> [local]', 'copy a file out of the workspace; - is standard output')
    .option(...JOB_OPTION)
    .action(async (path: string, local: string | undefined, _options, command: Command) =>
      (await files()).get(path, local, optionsOf(command)),
    );
  add('delete <path>', 'delete a file of the workspace').action(
    async (path: string, _options, command: Command) => (await files()).remove(path, optionsOf(command)),
  );
}
