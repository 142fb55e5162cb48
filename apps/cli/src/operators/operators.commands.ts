import { type Role, ROLES } from '@world/admin-api';
import { type Command, Option } from 'commander';
import type { JsonOption } from '../options';

const operators = () => import('./operators.js');

export function addOperatorCommands(program: Command): void {
  program
    .command('console')
    .description('print a link that signs you in to the console')
    .action(async () => (await import('./console-link.js')).printConsoleLink());

  const parent = program.command('operators').description('list, add and remove operators');
  parent
    .command('list', { isDefault: true })
    .description('every operator and their role')
    .option('--json', 'as JSON')
    .action(async ({ json }: JsonOption) => (await operators()).list(json));
  parent
    .command('add <name>')
    .description('add an operator and print their token, once')
    .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).default('viewer'))
    .option('--json', 'as JSON')
    .action(async (name: string, { role, json }: JsonOption & { role: Role }) =>
      (await operators()).add({ name, role }, json),
    );
  parent
    .command('remove <name>')
    .description('end their token, and sign them out')
    .action(async (name: string) => (await operators()).remove(name));
}
