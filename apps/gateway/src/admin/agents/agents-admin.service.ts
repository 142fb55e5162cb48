import { Injectable } from '@nestjs/common';
import type { Agent, Page } from '@world/admin-api';
import { AccountsService, AgentsService, Spending } from '@world/os';
import { type Definition, DefinitionsService, readSchedule, requireTask } from '@world/runs';
import { type AgentRow, Store } from '@world/store';
import { ApiError } from '../../http/api-error';
import { agentNotFound, findAgent, type FoundAgent } from '../find-agent';
import { describeAgent } from './agent-view';
import type { AgentChanges, AgentFields, AgentsQuery, NewAgent } from './agents.dto';
import { Allowances } from '../keys/allowances';
import { KeysService } from '../keys/keys.service';
import { pageOf } from '../paging';

/** What operators do to agents. A rule is set before a definition, so that no run can start without it. */
@Injectable()
export class AgentsAdminService {
  constructor(
    private readonly store: Store,
    private readonly keys: KeysService,
    private readonly accounts: AccountsService,
    private readonly agents: AgentsService,
    private readonly definitions: DefinitionsService,
    private readonly spending: Spending,
    private readonly allowances: Allowances,
  ) {}

  list({ key, name, search, hosted, ...page }: AgentsQuery): Promise<Page<Agent>> {
    const filter = {
      account: key,
      name,
      search,
      hosted: hosted === undefined ? undefined : hosted === 'true',
    };
    return pageOf(page, async (range) =>
      this.describe(await this.store.agents.list({ ...filter, ...range })),
    );
  }

  async show(id: string): Promise<Agent> {
    await this.require(id);
    const row = await this.store.agents.find(id);
    if (!row) throw agentNotFound(id);
    return (await this.describe([row]))[0]!;
  }

  async define({ key, name, spend, ...fields }: NewAgent): Promise<Agent> {
    const account = await this.keys.require(key);
    const definition = definitionOf(fields);
    requireTask(definition);
    const { id } = await this.agents.identify(account, name);
    await this.spending.setAgentCap(account.id, id, spend ?? null);
    await this.definitions.define({ id, accountId: account.id }, () => definition);
    return this.show(id);
  }

  async change(id: string, { paused, hosted, spend, ...fields }: AgentChanges): Promise<Agent> {
    const { accountId } = await this.require(id);
    const changes = definitionOf(fields);
    const defines = Object.values(changes).some(Boolean);
    const stopsHosting = hosted !== undefined && !hosted;
    if (stopsHosting && defines) {
      const message = 'An agent that is not hosted has no instructions, model, task or schedule.';
      throw new ApiError(400, 'invalid_value', message, 'hosted');
    }
    const change = (old?: Definition) => (old || hosted || defines ? { ...old, ...changes } : undefined);
    // A request that is refused changes nothing.
    if (!stopsHosting) requireTask(change((await this.definitions.find(id))?.definition) ?? {});

    if (paused) await this.store.accounts.pauseAgent(id, true);
    if (spend !== undefined) await this.spending.setAgentCap(accountId, id, spend);
    await (stopsHosting ? this.definitions.remove(id) : this.definitions.define({ id, accountId }, change));
    if (paused !== undefined && !paused) await this.store.accounts.pauseAgent(id, false);
    return this.show(id);
  }

  /** The agent of a revoked key counts as missing here. Only its files, its export and its deletion can be reached. */
  async require(id: string): Promise<FoundAgent> {
    const agent = await findAgent(this.store, id);
    if (!agent?.key) throw agentNotFound(id);
    return agent;
  }

  /** It reads the keys afresh, which also makes a change hold here at once. */
  private async describe(rows: readonly AgentRow[]): Promise<Agent[]> {
    const { byId } = await this.accounts.reload();
    const caps = await this.spending.agentCaps(rows.map(({ id }) => id));
    return Promise.all(
      rows.map(async (row) => {
        const spend = caps.get(row.id);
        const allowances = await this.allowances.of(row.account_id, { spend }, row.id);
        return describeAgent(row, {
          spend,
          allowances,
          isKeyPaused: byId.get(row.account_id)?.paused ?? false,
        });
      }),
    );
  }
}

/** Has only the fields that are given, and one that is `null` as undefined. */
function definitionOf({ schedule, ...texts }: Omit<AgentFields, 'spend'>): Definition {
  const fields = {
    ...texts,
    schedule: schedule === undefined || schedule === null ? schedule : readSchedule(schedule),
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, value ?? undefined]));
}
