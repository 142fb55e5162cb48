import { Injectable } from '@nestjs/common';
import { batched } from '@world/common';
import { Settings } from '@world/config';
import type { Agent } from '@world/sdk';
import { agentIdOf, Store } from '@world/store';
import { LRUCache } from 'lru-cache';
import type { Account } from './account';
import { Refusal } from './refusal';

const LONGEST_NAME = 256;

/** Gives each agent its id, and holds each key to its number of agent names. */
@Injectable()
export class AgentsService {
  private readonly known = new LRUCache<string, Agent>({ max: 50_000 });
  private readonly registrars = new Map<string, (agent: Agent) => Promise<boolean>>();

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
  ) {}

  async identify(account: Account, name: string): Promise<Agent> {
    const key = `${account.id}\n${name}`;
    const known = this.known.get(key);
    if (known) return known;

    if (name.length > LONGEST_NAME || /[\p{Cc}\p{Cs}]/u.test(name)) {
      const message = `An agent's name has at most ${LONGEST_NAME} characters, and no control characters.`;
      throw new Refusal('invalid', 'invalid_agent', message);
    }
    const agent = { id: agentIdOf(account.id, name), account: account.name, name };
    if (name && !(await this.registrar(account.id)(agent))) {
      const message = `This key already has ${this.settings.jobs.maxAgents} agent names (WORLD_MAX_AGENTS). Use one of them.`;
      throw new Refusal('busy', 'too_many_agents', message);
    }
    this.known.set(key, agent);
    // No cap applies to the agent with no name, so it need not wait for the database, or fail with it.
    if (!name) this.store.agents.registerUnnamed(account.id).catch(() => this.known.delete(key));
    return agent;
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
