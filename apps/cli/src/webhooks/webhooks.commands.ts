import { EVENT_TYPES } from '@world/admin-api';
import type { Command } from 'commander';
import { collect } from '../options';
import type { ListOptions } from './webhooks';

const webhooks = () => import('./webhooks.js');

export function addWebhookCommands(program: Command): void {
  const parent = program.command('webhooks').description('list, add, test and remove webhooks');
  parent
    .command('list', { isDefault: true })
    .description('every webhook, and how many of its deliveries fail')
    .option('--json', 'as JSON')
    .action(async ({ json }: ListOptions) => (await webhooks()).list(json));
  parent
    .command('add <url>')
    .description('send events to an address, and print the secret that signs them')
    .option('--event <type>', `only these, out of ${EVENT_TYPES.join(', ')}; repeatable`, collect)
    .option('--json', 'as JSON')
    .action(async (url: string, { event, json }: { event?: string[]; json?: boolean }) =>
      (await webhooks()).add(url, event, json),
    );
  parent
    .command('remove <id>')
    .description('remove a webhook, with its deliveries')
    .action(async (id: string) => (await webhooks()).remove(id));
  parent
    .command('test <id>')
    .description('send a test event, and say whether it arrived')
    .action(async (id: string) => (await webhooks()).test(id));
  parent
    .command('deliveries <id>')
    .description("a webhook's deliveries, newest first")
    .option('--after <delivery>', 'the page after this one')
    .option('--json', 'as JSON')
    .action(async (id: string, options: ListOptions) => (await webhooks()).deliveries(id, options));
}
