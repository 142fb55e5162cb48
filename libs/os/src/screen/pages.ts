import { head } from '@world/common';
import type { Outcome, Pending } from '@world/jobs';
import { aside, PAGE_CHARACTERS, type Passage } from '@world/sdk';
import { defuse } from './defuse';
import { slicePassages, textOf } from './passages';

/** A command that pages its own output fills `PAGE_CHARACTERS` and adds a line or two. */
export const SCREEN_CHARACTERS = PAGE_CHARACTERS + 500;
/** Lets one page of a job, under the title that `jobs show` gives it, still be one page. */
const TITLE_CHARACTERS = 200;
export const AWAITED = { message: 'a message', answer: "an operator's answer" };
const LEADS = { ok: '', error: 'Error: ', denied: 'Denied: ', unknown: 'Outcome unknown: ' };

/** An outcome as an agent reads it: the output, and below it the lines about how it went. */
export function render(outcome: Outcome): Passage[] {
  const { output, exitCode, reason, notice } = outcome;
  if (exitCode === undefined && !reason && !notice) return output;
  const last = output.at(-1);
  const lineBreak = last && !last.text.endsWith('\n') ? [{ ...last, ...aside('\n') }] : [];
  return [...output, ...lineBreak, aside(defuse(footerOf(outcome)))];
}

export function footerOf({ status, exitCode, reason, notice }: Outcome): string {
  const lines = [exitCode !== undefined && `Exit code ${exitCode}`, reason && LEADS[status] + reason, notice];
  return lines.filter(Boolean).join('\n');
}

export function describePending({ id, isHeld, suspendedFor }: Pending): string {
  const state = isHeld ? "awaits an operator's approval" : suspendedFor && `awaits ${AWAITED[suspendedFor]}`;
  return `Pending: job ${id} ${state ?? 'goes on in the background'}.`;
}

export function paginate(passages: Passage[]): Passage[][] {
  const text = textOf(passages);
  if (text.length <= SCREEN_CHARACTERS + TITLE_CHARACTERS) return [passages];
  const pages: Passage[][] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + head(text.slice(start), SCREEN_CHARACTERS).length;
    pages.push(slicePassages(passages, start, end));
  }
  return pages;
}

export function pageLine(jobId: string, page: number): string {
  return `jobs show ${jobId} --page ${page}`;
}
