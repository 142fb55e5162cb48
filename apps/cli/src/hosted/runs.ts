import type { Page, Run, RunInFull } from '@world/admin-api';
import { connect } from '../connect';
import { printJson, printLines } from '../output/print';
import { printRun, printRuns, printSteps } from './run-view';

export interface RunsOptions {
  key?: string;
  agent?: string;
  status?: string;
  limit: string;
  after?: string;
  json?: boolean;
}

export interface ShowOptions {
  steps?: boolean;
  json?: boolean;
}

const pathOf = (id: string) => `/admin/runs/${encodeURIComponent(id)}`;

export function fetchRuns(query: Omit<RunsOptions, 'json'>): Promise<Page<Run>> {
  return connect('admin').request('get', '/admin/runs', { query });
}

export async function list({ json, ...query }: RunsOptions): Promise<void> {
  const page = await fetchRuns(query);
  if (json) return printJson(page);
  if (page.data.length === 0) return printLines(['There are no such runs.']);
  printRuns(page.data);
  if (page.has_more) printLines(['', `For older runs, add --after ${page.data.at(-1)!.id}`]);
}

export async function show(id: string, { steps, json }: ShowOptions): Promise<void> {
  const run = await connect('admin').request<RunInFull>('get', pathOf(id));
  if (json) return printJson(run);
  printRun(run);
  if (steps) printSteps(run);
}

export async function cancel(id: string): Promise<void> {
  await connect('admin').request('post', `${pathOf(id)}/cancel`, { body: {} });
  printLines([`Cancelled ${id}. What it has done stays done.`]);
}
