import { Injectable } from '@nestjs/common';
import type { DeletedAgent } from '@world/admin-api';
import { sleep, withDeadline } from '@world/common';
import { TABS_QUEUE, WORKSPACES } from '@world/environments';
import { Dispatcher } from '@world/jobs';
import { AccountsService, CommandService, KEYS_TRUSTED_MS, OperatorJobs, recordOf } from '@world/os';
import { RunsService } from '@world/runs';
import { Store } from '@world/store';
import { ApiError } from '../../http/api-error';
import type { FoundAgent } from '../find-agent';

const STOP_SECONDS = 30;

/** Deletes an agent. Every step can be repeated, so a request that fails is finished by sending it again. */
@Injectable()
export class AgentDeletionService {
  constructor(
    private readonly store: Store,
    private readonly accounts: AccountsService,
    private readonly runs: RunsService,
    private readonly commands: CommandService,
    private readonly jobs: OperatorJobs,
    private readonly dispatcher: Dispatcher,
  ) {}

  async delete(agent: FoundAgent, operator: string): Promise<DeletedAgent> {
    const { id, key, name } = agent;
    await this.store.agentDeletions.begin(id);
    await this.accounts.reload();
    await this.cancelRuns(id);
    await this.endJobs(id, operator);
    await this.closeTab(agent);
    // Other gateways learn of the deletion, and requests that wait for a job or a run see how it ended.
    await sleep(KEYS_TRUSTED_MS);
    await this.removeWorkspace(agent);
    await this.dispatcher.forget(id);
    await this.store.agentDeletions.finish(agent);
    await this.accounts.reload();
    return { id, key, name, deleted: true };
  }

  private async cancelRuns(agentId: string): Promise<void> {
    for (const id of await this.store.agentData.unfinished('runs', agentId)) {
      const run = await this.runs.find(id);
      if (run) await this.runs.cancel(run);
    }
  }

  /** It asks again until none is left, since a job that is just starting can miss a cancellation. */
  private endJobs(agentId: string, operator: string): Promise<void> {
    const late = () => unfinished(`One of its commands has not stopped within ${STOP_SECONDS} s.`);
    return withDeadline({ timeoutMs: STOP_SECONDS * 1000, late }, async ({ signal }) => {
      while (await this.cancelJobs(agentId, operator)) await sleep(250, signal);
    });
  }

  /** Says whether there were any. */
  private async cancelJobs(agentId: string, operator: string): Promise<boolean> {
    const ids = await this.store.agentData.unfinished('jobs', agentId);
    for (const id of ids) {
      const row = await this.store.jobs.find('id', id);
      if (row) await this.commands.cancel(recordOf(row).invocation, operator);
    }
    return ids.length > 0;
  }

  /** The outcome does not matter: a tab whose profile is gone can save nothing, and serves no later command. */
  private async closeTab(agent: FoundAgent): Promise<void> {
    if (!(await this.store.browserProfiles.findTab(agent.id))?.tab_id) return;
    const call = { queue: TABS_QUEUE, action: 'close', text: '', waitSeconds: STOP_SECONDS };
    await this.jobs.run(agent, { ...call, effect: 'write' });
  }

  private async removeWorkspace(agent: FoundAgent): Promise<void> {
    const call = {
      queue: WORKSPACES.queue,
      action: 'remove',
      text: '',
      waitSeconds: WORKSPACES.timeoutSeconds,
    };
    // It is sent as a read, since it is safe to repeat and a failure must not warn against repeating it.
    const { status, reason } = await this.jobs.run(agent, { ...call, effect: 'read' });
    // Another request may have finished the deletion meanwhile.
    if (status === 'ok' || !(await this.store.agentDeletions.all()).underWay.has(agent.id)) return;
    throw unfinished(`Its workspace was not removed. ${reason}`);
  }
}

function unfinished(cause: string): ApiError {
  const state = 'The agent takes no more work, but is not deleted yet.';
  return new ApiError(503, 'deletion_unfinished', `${state} ${cause} Repeat the request to finish.`);
}
