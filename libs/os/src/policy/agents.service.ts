import { Injectable } from '@nestjs/common';
import { batched, within } from '@world/common';
import { Settings } from '@world/config';
import type { Agent } from '@world/sdk';
import { AgentDeletedError, agentIdOf, Store } from '@world/store';
import { LRUCache } from 'lru-cache';
import type { Account } from './account';
import { AccountsService } from './accounts.service';
import { Refusal } from './refusal';

const LONGEST_NAME = 256;
const PATIENCE_MS = 1000;

/** Gives each agent its id, and holds each key to its number of agent names. */
@Injectable()
export class AgentsService {
  private readonly known = new LRUCache<string, Agent>({ max: 50_000 });
  private readonly registrars = new Map<string, (agent: Agent) => Promise<boolean>>();

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly accounts: AccountsService,
  ) {}

  async identify(account: Account, name: string): Promise<Agent> {
    // The cache key changes with each deletion, by any process, so that agents are then registered again.
    const { latest } = this.accounts.deletions;
    const key = `${latest}\n${account.id}\n${name}`;
    const known = this.known.get(key);
    if (known) return known;

    if (name.length > LONGEST_NAME || /[\p{Cc}\p{Cs}]/u.test(name)) {
      const message = `An agent's name has at most ${LONGEST_NAME} characters, and no control characters.`;
      throw new Refusal('invalid', 'invalid_agent', message);
    }
    const agent = { id: agentIdOf(account.id, name), account: account.name, name };
    if (await this.isBeingDeleted(agent.id)) throw new AgentDeletedError();
    if (name && !(await this.registrar(account.id)(agent))) {
      const message = `This key already has ${this.settings.jobs.maxAgents} agent names (WORLD_MAX_AGENTS). Use one of them.`;
      throw new Refusal('busy', 'too_many_agents', message);
    }
    const remember = () => void this.known.set(key, agent);
    if (name) remember();
    else {
      // No cap applies to the agent with no name, so it need not wait for the database, or fail with it.
      const registering = this.store.agents.registerUnnamed(account.id).then(remember, () => {});
      // But one that was deleted can store nothing until it is registered again.
      if (latest > 0) await within(PATIENCE_MS, registering);
    }
    return agent;
  }

  /** The deletion may just have ended, so a yes is confirmed in the database. */
  private async isBeingDeleted(id: string): Promise<boolean> {
    if (this.accounts.deletions.underWay.has(id)) await this.accounts.reload();
    return this.accounts.deletions.underWay.has(id);
  }

  /** A fleet that starts at once is registered in a few statements instead of thousands. */
  private registrar(accountId: string): (agent: Agent) => Promise<boolean> {
    const admit = async (agents: readonly Agent[]) => {
      const names = new Map(agents.map(({ id, name }) => [id, name]));
      const admitted = await this.store.accounts.admitAgents(accountId, names, this.settings.jobs.maxAgents);
      return agents.map(({ id }) => admitted.has(id));
    };
    if (!this.registrars.has(accountId)) this.registrars.set(accountId, batched(admit));
    return this.registrars.get(accountId)!;
  }
}
