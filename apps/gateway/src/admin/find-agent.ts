import { Injectable, type PipeTransform } from '@nestjs/common';
import type { Agent } from '@world/sdk';
import { type AgentIdentity, Store } from '@world/store';
import { ApiError } from '../http/api-error';

/** If its key has been revoked, `key` is null and `account` is empty. */
export type FoundAgent = Agent & AgentIdentity;

export const agentNotFound = (id: string) =>
  new ApiError(404, 'agent_not_found', `There is no agent with the id ${id}.`);

/** Finds the agent of an id in a route's path. The id's form is checked first, since PostgreSQL refuses NUL. */
export async function findAgent(store: Store, id: string): Promise<FoundAgent | undefined> {
  const agent = /^\w{1,64}$/.test(id) ? await store.agentData.find(id) : undefined;
  return agent && { ...agent, account: agent.key ?? '' };
}

/** Turns a route's id into its agent, even if the agent's key has been revoked. */
@Injectable()
export class FindAgent implements PipeTransform<string, Promise<FoundAgent>> {
  constructor(private readonly store: Store) {}

  async transform(id: string): Promise<FoundAgent> {
    const agent = await findAgent(this.store, id);
    if (!agent) throw agentNotFound(id);
    return agent;
  }
}

/** For work that takes a while, since a deletion may have begun after the agent was found. */
export async function requireNotDeleted(store: Store, { id }: FoundAgent): Promise<void> {
  const { underWay } = await store.agentDeletions.all();
  if (!underWay.has(id) && (await store.agentData.find(id))) return;
  throw new ApiError(409, 'agent_being_deleted', 'This agent is being deleted, so parts of it may be gone.');
}
