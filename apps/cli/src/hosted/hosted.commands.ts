import { type Command, Option } from 'commander';
import { SPEND_OPTION } from '../options';
import type { DeleteOptions, ExportOptions } from './agent-data';
import type { DefinitionOptions, ListOptions, Target } from './agents';
import type { RunsOptions, ShowOptions } from './runs';

const CLEARABLE = ['instructions', 'model', 'task', 'schedule', 'spend'];

const agents = () => import('./agents.js');
const agentData = () => import('./agent-data.js');
const runs = () => import('./runs.js');

export function addHostedCommands(program: Command): void {
  addAgents(program.command('agents').description('list, host, pause, write to, export and delete agents'));
  addRuns(program.command('runs').description('list, show and cancel hosted runs'));
}

function addAgents(parent: Command): void {
  const forAgent = (name: string, description: string) =>
    parent
      .command(name)
      .description(description)
      .argument('<agent>', 'its name or id')
      .option('--key <name>', 'its key, if several have an agent of that name');
  parent
    .command('list', { isDefault: true })
    .description('every agent that has been seen')
    .option('--key <name>', 'only this key')
    .option('--hosted', 'only those that are hosted')
    .option('--json', 'as JSON')
    .action(async (options: ListOptions) => (await agents()).list(options));
  forAgent('show', 'its definition and its latest runs')
    .option('--json', 'as JSON')
    .action(async (agent: string, options: Target) => (await agents()).show(agent, options));
  withDefinition(parent.command('define <name>').alias('create'))
    .description('host an agent, or replace its whole definition')
    .option('--key <name>', 'the key that it acts as (default: default)')
    .action(async (name: string, options: DefinitionOptions) => (await agents()).define(name, options));
  withDefinition(forAgent('change', 'replace the fields that are given, and keep the others'))
    .addOption(new Option('--clear <field...>', 'remove fields').choices(CLEARABLE))
    .action(async (agent: string, options: DefinitionOptions) => (await agents()).change(agent, options));
  forAgent('pause', 'pause its runs, skip its firings, and let it run only reads').action(
    async (agent: string, options: Target) => (await agents()).pause(agent, options),
  );
  forAgent('resume', 'undo its pause').action(async (agent: string, options: Target) =>
    (await agents()).resume(agent, options),
  );
  forAgent('unhost', 'delete its definition, and keep its data').action(
    async (agent: string, options: Target) => (await agents()).unhost(agent, options),
  );
  forAgent('send', 'put a message into its inbox')
    .argument('<text...>', 'the message')
    .action(async (agent: string, words: string[], options: Target) =>
      (await agents()).send(agent, words.join(' '), options),
    );
  forAgent('export', 'save all of its data as a .tar.gz')
    .option('-o, --output <path>', 'the file or folder to save it in, or - for standard output', '.')
    .action(async (agent: string, options: ExportOptions) => (await agentData()).save(agent, options));
  forAgent('delete', 'stop its work, and delete it with all that it keeps')
    .option('-y, --yes', 'do not ask first')
    .action(async (agent: string, options: DeleteOptions) => (await agentData()).remove(agent, options));
}

function withDefinition(command: Command): Command {
  return command
    .option('--instructions <text>', 'what holds for all of its runs')
    .option('--model <name>', 'in place of AGENT_MODEL')
    .option('--task <text>', 'what each firing of the schedule asks for')
    .option('--cron <pattern>', 'when it fires, such as "0 9 * * 1-5"')
    .option('--timezone <zone>', 'for --cron, such as Europe/Berlin (default: UTC)')
    .addOption(
      new Option('--every <span>', 'how often it fires, such as 15m').conflicts(['cron', 'timezone']),
    )
    .option(...SPEND_OPTION)
    .option('--json', 'as JSON');
}

function addRuns(parent: Command): void {
  parent
    .command('list', { isDefault: true })
    .description('the latest runs, newest first')
    .option('--key <name>', 'only this key')
    .option('--agent <name>', 'only the agent with this name or id')
    .option('--status <status>', 'only this status, such as waiting or stopped')
    .option('-n, --limit <rows>', 'how many, up to 1000', '20')
    .option('--after <id>', 'only those older than this run')
    .option('--json', 'as JSON')
    .action(async (options: RunsOptions) => (await runs()).list(options));
  parent
    .command('show <id>')
    .description('its task, the commands that ran, its answer and its cost')
    .option('--steps', 'also every step, with all that the model saw')
    .option('--json', 'as JSON')
    .action(async (id: string, options: ShowOptions) => (await runs()).show(id, options));
  parent
    .command('cancel <id>')
    .description('end it, and stop its current command')
    .action(async (id: string) => (await runs()).cancel(id));
}
