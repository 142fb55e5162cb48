import type { DoctorCheck } from '@world/admin-api';
import { withDeadline } from '@world/common';
import type { Settings } from '@world/config';
import { describeSandbox, TIMEOUT_SECONDS } from '@world/doctor';
import type { EnvironmentSpec } from '@world/sdk';
import { Store } from '@world/store';
import { connect } from '../connect';
import { isRecent } from '../workers';

type Listed = Pick<EnvironmentSpec, 'name' | 'details'>;

/** The sandbox that commands really get, if a shell is running. Other rows say why nothing answers. */
export async function checkRunningShell(settings: Settings): Promise<DoctorCheck | undefined> {
  const deadline = { timeoutMs: TIMEOUT_SECONDS * 1000, late: () => new Error('No answer.') };
  const environments = await withDeadline(deadline, ({ signal }) =>
    settings.jobs.redisUrl ? publishedByWorkers(settings) : listedByGateway(settings, signal),
  ).catch(() => []);
  return describeSandbox(environments);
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
