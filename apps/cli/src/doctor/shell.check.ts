import { withDeadline } from '@world/common';
import type { Settings } from '@world/config';
import { SANDBOX_CHECK, sandboxReportIn } from '@world/environments';
import type { EnvironmentSpec } from '@world/sdk';
import { Store } from '@world/store';
import { connect } from '../connect';
import { isRecent } from '../workers';
import { type Row, TIMEOUT_SECONDS } from './examine';

type Listed = Pick<EnvironmentSpec, 'name' | 'details'>;

/** The sandbox that commands really get, if a shell is running. Other rows say why nothing answers. */
export async function checkRunningShell(settings: Settings): Promise<Row | undefined> {
  const deadline = { timeoutMs: TIMEOUT_SECONDS * 1000, late: () => new Error('No answer.') };
  const environments = await withDeadline(deadline, ({ signal }) =>
    settings.jobs.redisUrl ? publishedByWorkers(settings) : listedByGateway(settings, signal),
  ).catch(() => []);
  const report = sandboxReportIn(environments.find(({ name }) => name === 'shell')?.details);
  if (!report) return undefined;
  const { text, needsAttention } = report;
  return { subject: SANDBOX_CHECK, state: needsAttention ? 'warning' : 'ok', detail: `In use: ${text}` };
}

async function publishedByWorkers({ storage }: Settings): Promise<Listed[]> {
  const store = await Store.open(storage);
  const rows = await store.environments.all().finally(() => store.close());
  return rows.filter(isRecent).map(({ spec }) => JSON.parse(spec) as Listed);
}

async function listedByGateway(settings: Settings, signal: AbortSignal): Promise<Listed[]> {
  const gateway = connect('agent', settings);
  const reply = await gateway.request<{ environments?: Listed[] }>('get', '/v1/commands', { signal });
  return reply.environments ?? [];
}
