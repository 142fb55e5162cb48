import { Controller, Param, Post } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import type { Identity, Run } from '@world/admin-api';
import { agentCall, CatalogueService, StorageQuota } from '@world/os';
import { runIdOf, RunsService } from '@world/runs';
import { ForAdmins } from '../../auth/key.decorators';
import { CurrentOperator } from '../../auth/operator.decorators';
import { ApiError } from '../../http/api-error';
import { JsonBody } from '../../http/json-body';
import { AgentsAdminService } from './agents-admin.service';
import { NewTask } from './agents.dto';
import { describeRun } from '../runs/run-view';

/**
 * An operator's task needs no approval, just as a scheduled one needs none. The key's policy applies to all that its
 * run does.
 */
@Controller('admin/agents/:id/runs')
@ForAdmins()
export class AgentTasksController {
  constructor(
    private readonly agents: AgentsAdminService,
    private readonly catalogues: CatalogueService,
    private readonly quota: StorageQuota,
    private readonly runs: RunsService,
  ) {}

  @Post()
  @ApiOperation({ summary: 'Give a task to any agent, hosted or not. It runs beside its other runs' })
  @ApiBody({ type: NewTask })
  async start(
    @Param('id') id: string,
    @JsonBody(NewTask, { strict: true }) { task }: NewTask,
    @CurrentOperator() operator: Identity,
  ): Promise<Run> {
    const { accountId, account, name } = await this.agents.require(id);
    await this.requireModel(task);
    const addition = { id: runIdOf(), accountId, line: task };
    if (!(await this.quota.reserve(addition))) {
      throw new ApiError(
        409,
        'storage_full',
        `The key "${account}" is at its storage limit (WORLD_STORAGE_MB).`,
      );
    }
    const starting = this.runs.start({
      id: addition.id,
      accountId,
      agent: { id, name, account },
      task,
      origin: 'client',
      operator: operator.name,
      request: { background: true },
    });
    return describeRun((await starting.finally(() => this.quota.release(addition)))!);
  }

  /** A gateway may have no model itself. The catalogue says whether the workers have one. */
  private async requireModel(task: string): Promise<void> {
    const catalogue = await this.catalogues.current();
    const { needs } = catalogue.find(agentCall(catalogue, task))!.spec;
    if (!needs) return;
    throw new ApiError(409, 'no_model', `No AGENT model is set up. Set ${needs} where runs are carried out.`);
  }
}
