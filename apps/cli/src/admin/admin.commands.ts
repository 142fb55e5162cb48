import { type Command, InvalidArgumentError, Option } from 'commander';
import { collect, type JsonOption, SPEND_OPTION } from '../options';
import type { AuditOptions } from './audit';
import type { KeyOptions } from './keys';
import { parseSince } from './since';
import type { UsageOptions } from './usage';
import type { WaitingOptions } from './waiting';

const MOST_AUDIT_ROWS = 1000;

const keys = () => import('./keys.js');
const approvals = () => import('./approvals.js');
const questions = () => import('./questions.js');
export function addAdminCommands(program: Command): void {
  addKeys(program.command('keys').description('create, list, change, rotate and revoke keys'));
  program
    .command('pause')
    .description('stop everything but reads')
    .argument('[key]', 'only for this key')
    .option('--hard', 'also stop the reads that call a paid service')
    .action(async (key: string | undefined, { hard }: { hard?: boolean }) => (await keys()).pause(key, hard));
  program
    .command('resume')
    .description('undo a pause')
    .argument('[key]', 'only for this key')
    .action(async (key?: string) => (await keys()).resume(key));
  addApprovals(
    program.command('approvals').description('list, approve and reject the commands that wait for approval'),
  );
  addQuestions(program.command('questions').description("list and answer agents' questions"));
  addJobs(program.command('jobs').description("stop any key's job"));
  addAudit(
    program.command('audit').description('show what ran, what was denied, and what operators changed'),
  );
  addUsage(program.command('usage').description('show what model calls cost, by day, key, agent and model'));
}

function addKeys(parent: Command): void {
  const withRules = (command: Command) =>
    command
      .option('--allow <pattern>', 'run only these, such as "exo *"; repeatable', collect)
      .option('--approve <pattern>', 'make these wait for approval; repeatable', collect)
      .option('--budget <pattern=rate>', 'such as "twitter post=5/h"; repeatable', collect)
      .option(...SPEND_OPTION);
  parent
    .command('list', { isDefault: true })
    .description('every key and its policy')
    .option('--json', 'as JSON')
    .action(async ({ json }: JsonOption) => (await keys()).list(json));
  withRules(parent.command('create <name>'))
    .description('make a key and print it, once')
    .option('--json', 'as JSON')
    .action(async (name: string, options: KeyOptions) => (await keys()).create(name, options));
  withRules(parent.command('change <name>'))
    .description('replace the rules that are given, and keep the others')
    .addOption(
      new Option('--clear <kind...>', 'remove these rules').choices(['allow', 'approve', 'budgets', 'spend']),
    )
    .action(async (name: string, options: KeyOptions) => (await keys()).change(name, options));
  parent
    .command('rotate <name>')
    .description('replace the secret, keeping the data')
    .option('--json', 'as JSON')
    .action(async (name: string, { json }: JsonOption) => (await keys()).rotate(name, json));
  parent
    .command('revoke <name>')
    .description('make a key stop working, for good')
    .action(async (name: string) => (await keys()).revoke(name));
}

function addApprovals(parent: Command): void {
  parent
    .command('list', { isDefault: true })
    .description('the commands that wait, with their exact text')
    .option('--after <id>', 'the page that follows this command')
    .option('--json', 'as JSON')
    .action(async (options: WaitingOptions) => (await approvals()).list(options));
  parent
    .command('approve <id>')
    .description('let a command run, once')
    .action(async (id: string) => (await approvals()).approve(id));
  parent
    .command('reject <id> [reason...]')
    .description('refuse a command; the agent is told the reason')
    .action(async (id: string, reason: string[]) => (await approvals()).reject(id, reason.join(' ')));
}

function addQuestions(parent: Command): void {
  parent
    .command('list', { isDefault: true })
    .description('the open questions, oldest first')
    .option('--after <id>', 'the page that follows this question')
    .option('--json', 'as JSON')
    .action(async (options: WaitingOptions) => (await questions()).list(options));
  parent
    .command('answer <id> <text...>')
    .description('answer a question; only the first answer counts')
    .action(async (id: string, text: string[]) => (await questions()).answer(id, text.join(' ')));
}

function addJobs(parent: Command): void {
  parent
    .showHelpAfterError("For an agent's own jobs, try: world run jobs list")
    .command('cancel <id>')
    .description('stop a job; what it has done stays done')
    .action(async (id: string) => (await import('./jobs.js')).cancel(id));
}

function addAudit(command: Command): void {
  command
    .option('--key <name>', 'only this key')
    .option('--agent <name>', 'only this agent')
    .option('--environment <name>', 'only this environment')
    .option('--action <name>', 'only this action')
    .option('--status <status>', 'only this outcome, such as denied')
    .option('--operator <name>', 'only what this operator decided, typed or changed')
    .option('--job <id>', 'only this job')
    .addOption(
      new Option('--kind <kind>', "which rows (default: all but the admin key's changes)").choices([
        'all',
        'commands',
        'changes',
      ]),
    )
    .option('--search <text>', 'only rows that contain this text, in either case')
    .option('--since <time>', 'an age such as 15m, 2h or 7d, or a date and time', parseSince)
    .option('--until <time>', 'up to this age or time', parseSince)
    .option('-n, --limit <rows>', 'only the latest rows (default: 50, or all with --since)', parseCount)
    .option('-f, --follow', 'keep printing new rows')
    .option('--json', 'one JSON object a line')
    .action(async (options: AuditOptions) => (await import('./audit.js')).audit(options));
}

function addUsage(command: Command): void {
  command
    .option('--key <name>', 'only this key')
    .option('--agent <name>', 'only this agent')
    .option('--model <name>', 'only this model')
    .option('--since <day>', 'from this day on, in UTC: an age such as 7d, or a date', parseSince)
    .option('--json', 'as JSON')
    .action(async (options: UsageOptions) => (await import('./usage.js')).usage(options));
}

function parseCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_AUDIT_ROWS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_AUDIT_ROWS}, or use --since.`);
}
