import type { Approval, Page, Question } from '@world/admin-api';
import { connect } from '../connect';
import { escapeInvisible } from '../output/escape';
import { printJson } from '../output/print';

type Waiting = Approval | Question;

export interface WaitingOptions {
  json?: boolean;
  after?: string;
}

interface Wording<Row> {
  format: (row: Row) => string;
  whenEmpty: string;
  /** The commands to offer below the list. */
  next: string;
}

/** Prints one page of the approvals or the questions that wait for an operator. */
export async function listWaiting<Row extends Waiting>(
  kind: 'approvals' | 'questions',
  { json, after }: WaitingOptions,
  { format, whenEmpty, next }: Wording<Row>,
): Promise<void> {
  const query = { after: after || undefined };
  const page = await connect('admin').request<Page<Row>>('get', `/admin/${kind}`, { query });
  if (json) return printJson(page);
  if (page.data.length === 0) return console.log(whenEmpty);
  console.log(page.data.map(format).join('\n\n'));
  if (page.has_more) console.log(`\nMore: world ${kind} list --after ${page.data.at(-1)!.id}`);
  console.log(`\nNext: ${next}`);
}

/** A heading that says who waits and until when, followed by `lines`. */
export function formatWaiting({ id, key, agent, expires_at }: Waiting, lines: string[]): string {
  const heading = `${id}  key ${key}${agent ? `, agent ${agent}` : ''}, expires ${expires_at}`;
  return [heading, ...lines].map(escapeInvisible).join('\n');
}
