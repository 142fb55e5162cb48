import type { Run, RunInFull } from '@world/admin-api';
import { formatDuration, oneLine, shorten } from '@world/common';
import { formatUsd } from '../admin/usage';
import { printFields, printLines, printQuoted, printTable, shortTime } from '../output/print';
import { nameOf } from './agent-view';

const WIDTH = { task: 50, command: 120 };
const WAITS = { approval: 'the approval of', answer: 'the answer to', job: 'the job' };
const STARTERS: Record<string, string> = {
  client: 'a client',
  schedule: 'its schedule',
  message: 'a message',
};

export function printRuns(runs: readonly Run[]): void {
  const rows = runs.map((run) => [
    run.id,
    shortTime(run.created_at),
    run.key,
    run.agent || '-',
    statusOf(run),
    `${run.usage.input_tokens + run.usage.output_tokens}`,
    formatUsd(run.usage.usd),
    // The task of such a run begins with the same words to the model every time.
    run.origin === 'message' ? '(started by a message)' : oneLine(run.task, WIDTH.task),
  ]);
  printTable(['ID', 'STARTED (UTC)', 'KEY', 'AGENT', 'STATUS', 'TOKENS', 'USD', 'TASK'], rows);
}

export function printRun(run: RunInFull): void {
  const { created_at: start, ended_at: end, usage, waiting_for: awaited } = run;
  printFields({
    Run: run.id,
    Agent: nameOf({ key: run.key, name: run.agent }),
    Status: [statusOf(run), run.detail].filter(Boolean).join('. '),
    'Waits for':
      awaited && `${WAITS[awaited.kind]} ${awaited.job}: ${shorten(awaited.command, WIDTH.command)}`,
    Started: `${shortTime(start)} UTC, by ${run.operator ?? STARTERS[run.origin]}`,
    Ended: end && `${shortTime(end)} UTC, after ${formatDuration(Date.parse(end) - Date.parse(start))}`,
    Model: run.model,
    Tokens: `${usage.input_tokens} in, ${usage.output_tokens} out`,
    USD: formatUsd(usage.usd),
  });
  printQuoted('Task', run.task);
  printQuoted('Messages and notices', newsOf(run));
  printLines(['', run.commands.length > 0 ? 'Commands:' : 'It has run no commands.']);
  printLines(run.commands.map((command) => `  ${command.status.padEnd(7)}  ${lineOf(command)}`));
  printQuoted("The model's answer", run.output);
}

export function printSteps({ steps }: RunInFull): void {
  for (const step of steps) {
    const heading = `${shortTime(step.at)} UTC, ${step.step}`;
    if (step.step === 'action') printQuoted(`${heading} (${step.tool})`, step.input);
    else printQuoted(heading, step.content);
  }
}

function statusOf({ status, reason }: Run): string {
  return reason ? `${status} (${reason})` : status;
}

function newsOf({ steps }: RunInFull): string {
  return steps.flatMap((step) => (step.step === 'news' ? [step.content] : [])).join('\n');
}

function lineOf({ environment, action, text, flags }: RunInFull['commands'][number]): string {
  const options = Object.entries(flags).map(([name, value]) => `--${name} ${value}`);
  return shorten([environment, action, text, ...options].filter(Boolean).join(' '), WIDTH.command);
}
