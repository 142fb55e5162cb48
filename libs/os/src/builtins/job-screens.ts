import { oneLine, within } from '@world/common';
import type { Outcome } from '@world/jobs';
import { aside, CommandError, type Result } from '@world/sdk';
import type { Store } from '@world/store';
import { type JobRecord, type Ledger, REPLY_MARGIN_MS } from '../lifecycle';
import { AWAITED, pageLine, paginate, render } from '../screen';
import { type Contents, ENDING, type OsResult, type RunContext } from '../worker';

/** A pipe that has stopped at a command which waits for approval has ended as a job, but still shows as pending. */
export function statusOf({ state, awaits, outcome }: JobRecord): string {
  if (outcome?.pending) return `pending (it goes on as job ${outcome.pending.id})`;
  if (state === 'suspended') return `pending (awaiting ${AWAITED[awaits!]})`;
  return outcome?.status ?? `pending (${state === 'held' ? 'awaiting approval' : state})`;
}

export function titleOf(record: JobRecord): string {
  return `Job ${record.invocation.id}, ${statusOf(record)}: ${oneLine(record.invocation.line, 60)}`;
}

/**
 * `contents` is given when the command is piped. The result is then the job's whole content, and never a part of it.
 */
export function showJob(record: JobRecord, page: number, contents?: Contents): OsResult {
  const { invocation, outcome, progress = [] } = record;
  const { id } = invocation;
  if (contents) return outcome ? wholeContent(id, outcome, contents) : stillPending(record);
  if (!outcome) {
    const output =
      progress.length > 0
        ? [aside(`${titleOf(record)}\nIts latest output:\n`), ...progress]
        : titleOf(record);
    return { output, hints: [`jobs show ${id}`, `jobs wait ${id}`, `jobs cancel ${id}`] };
  }

  const pages = paginate(render(outcome));
  if (page > pages.length) throw new CommandError(`The output of job ${id} ends at page ${pages.length}.`);
  const title = pages.length > 1 ? `${titleOf(record)} (page ${page} of ${pages.length})` : titleOf(record);
  return {
    output: [aside(`${title}\n`), ...pages[page - 1]!],
    notice:
      outcome.content &&
      `Its content was meant for a pipe. For all ${outcome.content.size} bytes: jobs show ${id} > <path>`,
    hints: page < pages.length ? [pageLine(id, page + 1)] : outcome.hints,
  };
}

function wholeContent(id: string, outcome: Outcome, contents: Contents): Result {
  const { status, content, abridged, output } = outcome;
  const hints = [`jobs show ${id}`];
  if (status !== 'ok') {
    throw new CommandError(`Job ${id} has no content, since it ended ${status}.`, { hints });
  }
  if (content) return { bytes: contents.open(content).bytes };
  if (!abridged) return { output };
  throw new CommandError(
    `Job ${id} kept only what fits a screen, which is not all of its content. To keep all, end a job's command with > <path>.`,
    { hints },
  );
}

function stillPending({ invocation: { id }, state, awaits }: JobRecord): OsResult {
  return { [ENDING]: { pending: { id, isHeld: state === 'held', suspendedFor: awaits } } };
}

/** Ends as the job did, or as `pending` if that has not ended when the request must be answered. */
export async function waitForJob(
  first: JobRecord,
  ledger: Ledger,
  store: Store,
  { invocation, signal, piped }: RunContext,
  contents: Contents,
): Promise<OsResult> {
  const { id } = first.invocation;
  const polling = new AbortController();
  const waitMs = Math.max(invocation.waitUntil - Date.now() - REPLY_MARGIN_MS, 0);
  if (!first.outcome) {
    await within(waitMs, ledger.ending(id, polling.signal), signal).finally(() => polling.abort());
  }
  signal.throwIfAborted();

  const record = (await ledger.find(id)) ?? first;
  const result = showJob(record, 1, piped ? contents : undefined);
  if (!record.outcome) return { ...result, ...stillPending(record) };
  // The agent has the outcome now, so no later screen need tell of it.
  await store.notices.markAwaited(id).catch(() => {});
  await ledger.markShown(record);
  return { ...result, failed: record.outcome.status !== 'ok' };
}
