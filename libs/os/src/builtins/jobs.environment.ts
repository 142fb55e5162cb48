import { formatDuration, oneLine } from '@world/common';
import { QueueUnavailableError } from '@world/jobs';
import { type Agent, CommandError, type CommandInput, type Result } from '@world/sdk';
import type { Store } from '@world/store';
import type { OsEnvironment } from '../catalogue';
import { type CommandService, type JobRecord, type Ledger, recordOf } from '../lifecycle';
import type { Contents, RunContext } from '../worker';
import { BASIC_EXEMPTIONS } from './help/help.commands';
import { showJob, titleOf, waitForJob } from './job-screens';

const READ = { effect: 'read', quick: true, exemptFrom: BASIC_EXEMPTIONS } as const;
const JOBS_PER_PAGE = 20;
const ID = { name: 'id', kind: 'word' } as const;
const PAGE = { page: { summary: 'Which page', type: 'integer' } } as const;

const checkPage = ({ flags }: CommandInput) =>
  Number(flags.page ?? 1) < 1 ? '--page counts from 1.' : undefined;

/** `jobs`: the commands that an agent has left running. */
export function createJobs(
  store: Store,
  ledger: Ledger,
  commands: CommandService,
  contents: Contents,
): OsEnvironment {
  return {
    name: 'jobs',
    synonyms: ['job', 'tasks'],
    summary: 'commands running in the background',
    details:
      'A command that takes too long becomes a job by itself. Your next screen tells you when one has ended.',
    commands: [
      {
        name: 'start',
        summary: 'Run a command without waiting for it',
        text: { name: 'command', kind: 'command' },
        example: 'jobs start web open https://example.com',
        ...READ,
        // The inner command is submitted in this one's place, so this is reached only without one.
        run: () =>
          Promise.reject(new CommandError('jobs start needs a command to run.', { hints: ['help'] })),
      },
      {
        name: 'list',
        synonyms: ['ls'],
        summary: 'List your jobs, newest first',
        flags: PAGE,
        example: 'jobs list',
        ...READ,
        validate: checkPage,
        run: ({ flags }, { agent }) => list(store, agent, Number(flags.page ?? 1)),
      },
      {
        name: 'show',
        synonyms: ['status', 'result', 'output'],
        summary: "Show a job's state, and its output so far",
        text: ID,
        flags: PAGE,
        example: 'jobs show j4c2e9f7ab301',
        ...READ,
        validate: checkPage,
        async run({ text, flags }, { agent, piped }: RunContext) {
          const record = await requireJob(ledger, agent, text);
          const result = showJob(record, Number(flags.page ?? 1), piped ? contents : undefined);
          await ledger.markShown(record);
          return result;
        },
      },
      {
        name: 'wait',
        synonyms: ['await', 'join'],
        summary: 'Wait for a job to end, and show it',
        text: ID,
        example: 'jobs wait j4c2e9f7ab301',
        ...READ,
        waits: true,
        // It ends by itself when its request stops waiting.
        timeoutSeconds: Number.MAX_SAFE_INTEGER,
        async run({ text }, context: RunContext) {
          const record = await requireJob(ledger, context.agent, text);
          return waitForJob(record, ledger, store, context, contents);
        },
      },
      {
        name: 'cancel',
        synonyms: ['stop', 'kill'],
        summary: 'Stop a job',
        text: ID,
        example: 'jobs cancel j4c2e9f7ab301',
        effect: 'write',
        quick: true,
        exemptFrom: [...BASIC_EXEMPTIONS, 'storage', 'named budget'],
        run: async ({ text }, { agent }) => cancel(commands, await requireJob(ledger, agent, text)),
      },
    ],
  };
}

async function list(store: Store, agent: Agent, page: number): Promise<Result> {
  const offset = Math.min((page - 1) * JOBS_PER_PAGE, 2 ** 31);
  const records = (await store.notices.jobsOf(agent.id, JOBS_PER_PAGE + 1, offset)).map(recordOf);
  if (!records[0]) {
    return page === 1
      ? { output: 'You have no jobs.' }
      : { output: `There is no page ${page}.`, failed: true };
  }

  const lines = records
    .slice(0, JOBS_PER_PAGE)
    .map((record) => `${titleOf(record)} (${formatDuration(Date.now() - record.createdAt)} ago)`);
  const more = records.length > JOBS_PER_PAGE ? [`jobs list --page ${page + 1}`] : [];
  return { output: lines.join('\n'), hints: [`jobs show ${records[0].invocation.id}`, ...more] };
}

async function cancel(commands: CommandService, { invocation, outcome }: JobRecord): Promise<Result> {
  const { id } = invocation;
  if (outcome) {
    throw new CommandError(`Job ${id} has already ended, ${outcome.status}.`, {
      hints: [`jobs show ${id}`],
    });
  }

  const result = await commands.cancel(invocation).catch((error: unknown) => {
    if (!(error instanceof QueueUnavailableError)) throw error;
    throw new CommandError(`Job ${id} could not be told to stop. ${error.message}`);
  });
  if (result === 'cancelled') return { output: `Job ${id} is cancelled.` };
  return {
    output: `Job ${id} is being cancelled. It had started, so what it has done stays done.`,
    hints: [`jobs show ${id}`],
  };
}

async function requireJob(ledger: Ledger, agent: Agent, typed: string): Promise<JobRecord> {
  const record = await ledger.find(typed.replace(/^#/, '').toLowerCase());
  if (record?.invocation.agent.id !== agent.id) {
    throw new CommandError(`You have no job ${oneLine(typed, 40)}.`, { hints: ['jobs list'] });
  }
  // If the last command of a pipe waits for approval, the pipe's id stands for that command's job.
  const { status, pending } = record.outcome ?? {};
  return (status === 'ok' && pending && (await ledger.find(pending.id))) || record;
}
