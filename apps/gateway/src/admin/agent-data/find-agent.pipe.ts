import { Injectable, type PipeTransform } from '@nestjs/common';
import type { Agent } from '@world/sdk';
import { type AgentIdentity, Store } from '@world/store';
import { ApiError } from '../../http/api-error';
import { agentNotFound, isAgentId } from '../agent-id';

export type FoundAgent = Agent & AgentIdentity;

/** Turns a route's id into its agent. */
@Injectable()
export class FindAgent implements PipeTransform<string, Promise<FoundAgent>> {
  constructor(private readonly store: Store) {}

  async transform(id: string): Promise<FoundAgent> {
    const agent = isAgentId(id) ? await this.store.agentData.find(id) : undefined;
    if (!agent) throw agentNotFound(id);
    return { ...agent, account: agent.key ?? '' };
  }
}

/** For work that takes a while, since a deletion may have begun after the agent was found. */
export async function requireNotDeleted(store: Store, { id }: FoundAgent): Promise<void> {
  const { underWay } = await store.agentDeletions.all();
  if (!underWay.has(id) && (await store.agentData.find(id))) return;
  throw new ApiError(409, 'agent_being_deleted', 'This agent is being deleted, so parts of it may be gone.');
}
