export interface HostedAgentRow {
  agent_id: string;
  account_id: string;
  /** JSON: what an operator has defined. */
  definition: string;
  /** JSON: what its timer has to remember. */
  state: string;
  /** Counts its changes, so that none is written over. The first is 1. */
  version: number;
}

export interface HostedAgentTables {
  hosted_agents: HostedAgentRow;
}
